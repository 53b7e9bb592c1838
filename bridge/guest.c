/* Entry points for a game in which people play seats through Freeciv's client. */
#include "fc_config.h"

#include "capability.h"
#include "capstr.h"
#include "version.h"

#include "hand_gen.h"
#include "maphand.h"
#include "notify.h"
#include "report.h"
#include "srv_main.h"

#include "guard.h"
#include "seats.h"
#include "server.h"
#include "treaties.h"
#include "wire.h"

static bool admit_packet(struct connection *client, void *packet, int type);

/* The handling of connections is in static functions, so their file is compiled as part of this one. */
#define server_packet_input admit_packet
#include "sernet.c"
#undef server_packet_input

/* Mirrored by Visit in hosted.py. */
struct visit {
  int lines, out, guest_to_move, guest_is_out, we_are_to_move;
};

static bool is_out(struct player *seat)
{
  return !seat->is_alive || player_status_check(seat, PSTATUS_SURRENDER);
}

/* A guest gets the seat last held under the same name, else one still in play, best if nobody has held it. */
static int claim_on(struct player *seat, const char *name)
{
  bool unheld = strcmp(seat->username, ANON_USER_NAME) == 0;

  return fc_strcasecmp(seat->username, name) == 0 ? 4 : 2 * !is_out(seat) + unheld;
}

/* NULL if every one is taken, or if somebody of that name is playing. */
static struct player *seat_for(const char *name)
{
  struct player *found = NULL;

  for (int i = 0; i < guest_count; i++) {
    struct player *seat = seat_at(i);

    if (seat->is_connected && fc_strcasecmp(seat->username, name) == 0) {
      return NULL;
    }
    if (!seat->is_connected && (found == NULL || claim_on(seat, name) > claim_on(found, name))) {
      found = seat;
    }
  }
  return found;
}

static bool log_in(struct connection *client, struct packet_server_join_req *request)
{
  char text[MAX_LEN_MSG];

  /* Freeciv's own refusal advises an upgrade, even to a client that is too new. */
  if (!has_capabilities(our_capability, request->capability)
      || !has_capabilities(request->capability, our_capability)) {
    fc_snprintf(text, sizeof text,
                "This game needs a Freeciv %d.%d client, and yours is %d.%d. civreader host takes --engine 3.0 or 3.2.",
                MAJOR_VERSION, MINOR_VERSION, (int) request->major_version, (int) request->minor_version);
    reject_new_connection(text, client);
    return false;
  }
  remove_leading_trailing_spaces(request->username);

  struct player *seat = seat_for(request->username);

  if (seat == NULL) {
    reject_new_connection(guest_count == 1 ? "Someone is already playing this game."
                                           : "Every seat is taken, or someone is playing under your name.", client);
    return false;
  }
  sz_strlcpy(text, seat->username);
  sz_strlcpy(seat->username, request->username);
  if (!handle_login_request(client, request)) {
    sz_strlcpy(seat->username, text);
    return false;
  }
  notify_conn(client->self, NULL, E_CONNECTION, ftc_server, "civreader plays %s of the %s.", player_name(our_seat),
              nation_plural_for_player(our_seat));
  return true;
}

/* Freeciv would let a lone player take or observe any seat, and pass any vote. No text reaches its parser. */
static void answer_command(struct connection *client, const char *command)
{
  if (fc_strcasecmp(command, "/surrender") == 0) {
    player_status_add(client->playing, PSTATUS_SURRENDER);
  } else {
    notify_conn(client->self, NULL, E_CHAT_ERROR, ftc_server, "The only command here is /surrender.");
  }
}

/* Passes on what a player may send. Returning false cuts the client off. */
static bool admit_packet(struct connection *client, void *packet, int type)
{
  if (!client->established) {
    return type == PACKET_SERVER_JOIN_REQ && !client->server.is_closing && log_in(client, packet);
  }
  if (type == PACKET_CHAT_MSG_REQ) {
    const char *message = ((struct packet_chat_msg_req *) packet)->message;

    if (message[0] == SERVER_COMMAND_PREFIX) {
      answer_command(client, message);
      return true;
    }
  }
  /* A client on the server's own machine asks for every right, and would be given them. */
  if (type == PACKET_SINGLE_WANT_HACK_REQ) {
    dsend_packet_single_want_hack_reply(client, FALSE);
    return true;
  }
  bool keep = server_packet_input(client, packet, type);

  if (type == PACKET_DIPLOMACY_ACCEPT_TREATY_REQ && client->playing != NULL) {
    answer_treaty(client->playing);
  }
  return keep;
}

/* Makes the last seat ours, and keeps the others for guests. The port is for the greeting. */
CR_EXPORT int cr_expect_guests(int port)
{
  CR_GUARD();
  guest_count = seat_count - 1;
  our_seat = seat_at(guest_count);
  srvarg.port = port;
  init_our_capability();
  connections_set_close_callback(server_conn_close_callback);
  /* A save's user names and delegations would lead a login to a seat that is no guest's. */
  players_iterate(player) {
    if (player == our_seat || is_ai(player) || strcmp(player->username, AGENT_USER_NAME) == 0) {
      sz_strlcpy(player->username, player == our_seat ? AGENT_USER_NAME : ANON_USER_NAME);
    }
    player->unassigned_user = TRUE;
    player_delegation_set(player, NULL);
  } players_iterate_end;
  return 0;
}

CR_EXPORT int cr_connect(int line, const char *address)
{
  CR_GUARD();
  open_line(line);
  server_make_connection(line, address, address);
  return 0;
}

/* Handles bytes from a client. None at all mean that it has gone. */
CR_EXPORT int cr_receive(int line, const char *bytes, int size)
{
  CR_GUARD();
  for (struct connection *client = connections; client < connections + MAX_NUM_CONNECTIONS; client++) {
    if (!client->used || client->sock != line) {
      continue;
    }
    offer_input(bytes, size);
    do {
      if (read_socket_data(line, client->buffer) > 0) {
        incoming_client_packets(client);
      } else {
        connection_close_server(client, "client disconnected");
      }
    } while (input_remains() && !client->server.is_closing);
  }
  really_close_connections();
  return 0;
}

static bool is_to_move(const struct player *seat)
{
  return !game_is_over() && seat->is_alive && is_player_phase(seat, game.info.phase) && !seat->phase_done;
}

CR_EXPORT int cr_visit(struct visit *visit)
{
  CR_GUARD();
  *visit = (struct visit) {.guest_is_out = true, .we_are_to_move = is_to_move(our_seat)};
  for (int i = 0; i < guest_count; i++) {
    struct player *seat = seat_at(i);

    visit->lines |= seat->is_connected ? 1 << conn_list_front(seat->connections)->sock : 0;
    visit->out |= is_out(seat) << i;
    visit->guest_to_move |= !is_out(seat) && is_to_move(seat);
    visit->guest_is_out &= is_out(seat);
  }
  return 0;
}

/* Presses our seat's "turn done". */
CR_EXPORT int cr_end_move(void)
{
  CR_GUARD();
  handle_player_phase_done(our_seat, game.info.turn);
  return 0;
}

/* cr_play_turn, between the packets that hold the client's screen still. */
CR_EXPORT int cr_play_hosted_turn(void)
{
  CR_GUARD();
  lsend_packet_freeze_client(game.est_connections);
  play_turn();
  lsend_packet_thaw_client(game.est_connections);
  return 0;
}

/* Shows the guests the final scores and the whole map. */
CR_EXPORT int cr_end_hosted_game(void)
{
  CR_GUARD();
  set_server_state(S_S_OVER);
  report_final_scores(NULL);
  show_map_to_all();
  notify_conn(NULL, NULL, E_GAME_END, ftc_server, "The game is over.");
  return 0;
}
