/* Maps of one small continent, which Freeciv's generators cannot be asked for. */
#ifndef CR_CONTINENT_H
#define CR_CONTINENT_H

#include <stdbool.h>

struct unit_type;

/* map_fractal_generate(); after cr_want_continent, redrawn and trimmed to one continent. */
bool draw_map(bool autosize, struct unit_type *first_unit);

#endif
