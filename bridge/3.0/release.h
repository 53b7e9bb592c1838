/* What Freeciv's configure script would write about this release. */
#define MAJOR_VERSION 3
#define MINOR_VERSION 0
#define PATCH_VERSION 6
#define VERSION_STRING "3.0.6"
#define NEXT_STABLE_VERSION "3.0.0"
#define DATASUBDIR "3.0"
#define NETWORK_CAPSTRING_MANDATORY "+Freeciv-3.0-network"
#define NETWORK_CAPSTRING_OPTIONAL "year32 plrculture32 pingfix researchclr cityculture32"
