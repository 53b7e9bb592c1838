/* Entry points that trade Rules, World and Orders with Python and with compiled roll-outs. */
#include "fc_config.h"

#include "autoplay.h"
#include "exchange.h"
#include "guard.h"
#include "server.h"
#include "signals.h"
#include "snapshot.h"

CR_EXPORT int cr_export_rules(struct cr_rules *rules)
{
  CR_GUARD();
  export_rules(rules);
  return 0;
}

CR_EXPORT int cr_export_world(struct cr_world *world)
{
  CR_GUARD();
  export_world(world, our_seat);
  return 0;
}

CR_EXPORT int cr_export_known_world(struct cr_world *world)
{
  CR_GUARD();
  export_known_world(world, our_seat);
  return 0;
}

static void obey(struct cr_orders *orders)
{
  if (!game_is_over() && !autoplays(orders, our_seat)) {
    apply_orders(orders, our_seat);
  }
}

CR_EXPORT int cr_apply_orders(struct cr_orders *orders)
{
  CR_GUARD();
  obey(orders);
  return 0;
}

/* Goes back to the marked position, with new dice. After Ctrl-C, the rest of a batch fails at once. */
CR_EXPORT int cr_rollout_reset(uint32_t seed, struct cr_world *world)
{
  if (stopped_by_ctrl_c() || !restore_mark()) {
    return 1;
  }
  reseed(seed);
  return cr_export_world(world);
}

CR_EXPORT int cr_rollout_step(struct cr_orders *orders, struct cr_world *world)
{
  CR_GUARD();
  obey(orders);
  play_turn();
  export_world(world, our_seat);
  return 0;
}
