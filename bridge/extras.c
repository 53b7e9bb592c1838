/* The model keeps a tile's extras as the bits of one word, and one more by its number. A ruleset with more extras
 * than the word has bits is renumbered, so that those which are built, removed or walked on come first. */
#include "fc_config.h"

#include "extras.h"
#include "game.h"

#include "exchange.h"

enum { ACTIVE, SCENERY, RESOURCE, KINDS };

static int kind_of(const struct extra_type *extra)
{
  bool built = extra->buildable && (is_extra_caused_by(extra, EC_IRRIGATION) || is_extra_caused_by(extra, EC_MINE));
  bool free = extra_has_flag(extra, EF_ALWAYS_ON_CITY_CENTER) || extra_has_flag(extra, EF_AUTO_ON_CITY_CENTER);
  bool tactical = extra->defense_bonus != 0 || extra_has_flag(extra, EF_NO_STACK_DEATH)
                  || extra_has_flag(extra, EF_NATIVE_TILE);

  if (built || free || tactical || is_extra_caused_by(extra, EC_ROAD) || is_extra_caused_by(extra, EC_HUT)) {
    return ACTIVE;
  }
  return is_extra_caused_by(extra, EC_RESOURCE) ? RESOURCE : SCENERY;
}

int extra_row(const struct extra_type *extra)
{
  static int rows[MAX_EXTRA_TYPES], count;

  if (extra_count() <= CR_EXTRA_BITS) {
    return extra_index(extra);
  }
  for (int kind = ACTIVE; count < extra_count() && kind < KINDS; kind++) {
    extra_type_iterate(other) {
      if (kind_of(other) == kind) {
        rows[extra_index(other)] = count++;
      }
    } extra_type_iterate_end;
  }
  return rows[extra_index(extra)];
}

int64_t extra_bit(const struct extra_type *extra)
{
  return extra_row(extra) < CR_EXTRA_BITS ? (int64_t) 1 << extra_row(extra) : 0;
}

bool lacks_needed_bit(const struct extra_type *extra)
{
  return extra_bit(extra) == 0 && kind_of(extra) == ACTIVE;
}

/* Of several extras without a bit the last is kept, which is the tile's resource if it has one of them. */
struct tile_extras export_extras(bv_extras extras)
{
  struct tile_extras out = {0};

  if (extra_count() <= CR_EXTRA_BITS) {
    for (int byte = 0; byte < 8; byte++) {
      out.bits |= (int64_t) extras.vec[byte] << 8 * byte;
    }
    return out;
  }
  extra_type_iterate(extra) {
    if (BV_ISSET(extras, extra_index(extra))) {
      out.bits |= extra_bit(extra);
      out.further = extra_bit(extra) == 0 ? MAX(out.further, extra_row(extra)) : out.further;
    }
  } extra_type_iterate_end;
  return out;
}
