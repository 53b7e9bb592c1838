/* What Freeciv's configure script would write about this release. */
#define MAJOR_VERSION 3
#define MINOR_VERSION 2
#define PATCH_VERSION 6
#define VERSION_STRING "3.2.6"
#define NEXT_STABLE_VERSION "3.2.0"
#define DATASUBDIR "3.2"
#define NETWORK_CAPSTRING "+Freeciv-3.2-network ownernull16 unignoresync tu32 hap2clnt"

#define HOMEPAGE_URL ""
#define SIZE_T_PRINTF "%zu"
