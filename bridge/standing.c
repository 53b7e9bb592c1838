/* Orders that last longer than a turn and that Freeciv has no place for. Snapshots keep them; saves do not. */
#include "fc_config.h"

#include "genhash.h"
#include "shared.h"

#include "exchange.h"

static struct genhash *standing;

struct cr_order standing_order(int id)
{
  void *packed = NULL;

  if (standing != NULL) {
    genhash_lookup(standing, FC_INT_TO_PTR(id), &packed);
  }
  return (struct cr_order) {.action = FC_PTR_TO_INT(packed) & 0xff, .actor = id, .target = FC_PTR_TO_INT(packed) >> 8};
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
