/* Stands in for the header of this name that Freeciv's configure script writes. */
#ifndef FC__FREECIV_CONFIG_H
#define FC__FREECIV_CONFIG_H

/* As in Debian's server, whose games ours must equal: some assertions change the flow when they fail. */
#define FREECIV_NDEBUG 1

#define FREECIV_AI_MOD_LAST 1
#define FREECIV_C11_STATIC_ASSERT 1
#define FREECIV_META_URL ""
#define FREECIV_RELEASE_MONTH 3
#define FREECIV_STATIC_STRLEN 1
#define FREECIV_STORAGE_DIR ""

#define FREECIV_HAVE_DIRENT_H 1
#define FREECIV_HAVE_INTTYPES_H 1
#define FREECIV_HAVE_NETINET_IN_H 1
#define FREECIV_HAVE_OPENDIR 1
#define FREECIV_HAVE_PTHREAD 1
#define FREECIV_HAVE_SOCKLEN_T 1
#define FREECIV_HAVE_STDBOOL_H 1
#define FREECIV_HAVE_STDINT_H 1
#define FREECIV_HAVE_SYS_SELECT_H 1
#define FREECIV_HAVE_SYS_SOCKET_H 1
#define FREECIV_HAVE_SYS_TIME_H 1
#define FREECIV_HAVE_SYS_TYPES_H 1
#define FREECIV_HAVE_THREAD_COND 1
#define FREECIV_HAVE_UNISTD_H 1

#endif
