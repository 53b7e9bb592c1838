/* Orders that last longer than a turn and that Freeciv has no place for. Snapshots keep them; saves do not. */
#include "fc_config.h"

#include "genhash.h"
#include "shared.h"

#include "exchange.h"

/* An order is packed as its target times 256, plus its action, plus this flag. */
#define KNOWN_LAND_FLAG 0x80

static struct genhash *standing;

struct cr_order standing_order(int id)
{
  void *packed = NULL;

  if (standing != NULL) {
    genhash_lookup(standing, FC_INT_TO_PTR(id), &packed);
  }
  return (struct cr_order) {
    .action = FC_PTR_TO_INT(packed) & (KNOWN_LAND_FLAG - 1),
    .actor = id,
    .target = FC_PTR_TO_INT(packed) >> 8,
    .detail = FC_PTR_TO_INT(packed) & KNOWN_LAND_FLAG ? CR_KNOWN_LAND : 0,
  };
}

void set_standing_order(int id, int action, int target)
{
  if (standing == NULL) {
    standing = genhash_new(NULL, NULL);
  }
  if (action == CR_ACTION_IDLE) {
    genhash_remove(standing, FC_INT_TO_PTR(id));
  } else {
    genhash_replace(standing, FC_INT_TO_PTR(id), FC_INT_TO_PTR(target * 256 + action));
  }
}

void keep_to_known_land(int id)
{
  struct cr_order order = standing_order(id);

  set_standing_order(id, order.action == CR_ACTION_IDLE ? order.action : order.action | KNOWN_LAND_FLAG, order.target);
}
