/* Stands in for the header of this name that Freeciv's configure script writes: a server on Linux with the
 * classic AI, and without translations, compression, a database or readline. */
#ifndef FC_CONFIG_H
#define FC_CONFIG_H

#include "freeciv_config.h"
#include "release.h"

#define VERSION_LABEL ""
#define IS_BETA_VERSION 0
#define IS_DEVEL_VERSION 0
#define IS_FREEZE_VERSION 0
#define PACKAGE "freeciv"
#define FOLLOWTAG "stable"
#define BUG_URL ""
#define WIKI_URL ""
#define FREECIV_DISTRIBUTOR ""
#define DEFAULT_SOCK_PORT 5556

/* The bridge names the data folders when it starts, and hands saves over in memory. */
#define DEFAULT_DATA_PATH "."
#define LOCALEDIR "."
#define DEFAULT_SAVE_PATH "."
#define DEFAULT_SCENARIO_PATH "."

#define AI_MOD_DEFAULT "classic"
#define AI_MOD_STATIC_CLASSIC 1

#define INIT_BRACE_BEGIN {
#define INIT_BRACE_END }
#define MALLOC_ZERO_OK 1
#define NONBLOCKING_SOCKETS 1
#define SIZEOF_INT 4

#define HAVE_ARPA_INET_H 1
#define HAVE_FCNTL 1
#define HAVE_FCNTL_H 1
#define HAVE_FDOPEN 1
#define HAVE_FILENO 1
#define HAVE_GETADDRINFO 1
#define HAVE_INET_ATON 1
#define HAVE_LIBGEN_H 1
#define HAVE_LOCALTIME_R 1
#define HAVE_NANOSLEEP 1
#define HAVE_NETDB_H 1
#define HAVE_NETINET_IN_H 1
#define HAVE_STRCASESTR 1
#define HAVE_STRERROR 1
#define HAVE_STRINGS_H 1
#define HAVE_STRING_H 1
#define HAVE_SYS_SELECT_H 1
#define HAVE_SYS_SOCKET_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_TIME_H 1
#define HAVE_UNISTD_H 1
#define HAVE_VA_COPY 1
#define HAVE_VSNPRINTF 1
#define HAVE_WORKING_VSNPRINTF 1

#endif
