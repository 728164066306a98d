#include <nlohmann/json.hpp>

#include "api/body.hpp"
#include "api/routes/routes.hpp"
#include "api/views/views.hpp"
#include "input/text.hpp"
#include "service/watch/device_actions.hpp"
#include "wear/faults.hpp"
#include "wear/parts.hpp"
#include "wear/rate.hpp"

namespace detent::api {
namespace {

using service::DeviceActions;
using service::NoteKind;

Json note_view(DeviceActions& actions, const service::Note& note) {
  Json outcome;
  if (note.is_fix()) {
    outcome = {{"effect", view(wear::effect_of_fix(note.before, note.after))},
               {"before", view(note.before)},
               {"after", view(note.after)},
               {"uses_since", actions.uses_since(note)}};
  }
  return {{"id", note.id},
          {"part", view(note.part)},
          {"kind", view(note.kind)},
          {"text", note.text},
          {"at", view(note.at)},
          {"outcome", outcome},
          {"fault", view(note.fault)}};
}

Response list_notes(DeviceActions& actions, const Call& call) {
  return json_response(list_of(actions.notes(call.ids[0]), with(note_view, actions)));
}

Response add_note(DeviceActions& actions, const Call& call) {
  const service::DeviceId device = actions.get(call.ids[0]).id;
  const Body body{call.body, {"kind", "part", "text", "fault"}};
  service::Note note{.device = device,
                     .part = choose_part(body.has("part") ? body.text("part", 100) : "wheel"),
                     .kind = body.choice<NoteKind>("kind"),
                     .text = body.has("text") ? body.text("text", 2000) : "",
                     .at = actions.clock().utc_now()};
  if (note.kind == NoteKind::asked)
    throw BadRequest{R"(Only Detent adds an entry of the kind "asked".)"};
  if (note.is_answer() && wear::spec_of(note.part).judging == nullptr)
    throw BadRequest{"Detent does not judge this part, so there is nothing to confirm or deny."};
  if (body.has("fault")) {
    note.fault = wear::FaultKind{body.text("fault", 100)};
    if (!note.is_answer() || wear::spec_of(note.part, note.fault) == nullptr)
      throw BadRequest{
          R"("fault" is for an answer, and must be one that GET /parts lists for the part.)"};
  }
  if (note.kind == NoteKind::note && input::trimmed(note.text).empty()) {
    throw BadRequest{"A note needs some \"text\"."};
  }
  return json_response(note_view(actions, actions.add_note(note)), 201);
}

void delete_note(DeviceActions& actions, const Call& call, const Respond& respond) {
  actions.delete_note(call.ids[0], call.ids[1], responding<bool>(respond, [](bool /*done*/) {
                        return Response{.status = 204};
                      }));
}

}  // namespace

Routes note_routes(DeviceActions& actions) {
  return {
      {"GET", "/devices/{id}/notes", with(list_notes, actions), reads_history},
      {"POST", "/devices/{id}/notes", with(add_note, actions)},
      {.method = "DELETE",
       .pattern = "/devices/{id}/notes/{id}",
       .reads_history = true,
       .handle_later = with(delete_note, actions)},
  };
}

}  // namespace detent::api
