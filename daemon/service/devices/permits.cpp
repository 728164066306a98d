#include "service/devices/permits.hpp"

#include <utility>

#include "input/remappers.hpp"
#include "input/roles.hpp"
#include "service/runtime/refusal.hpp"

namespace detent::service {

using namespace std::chrono_literals;

Permits::Permits(EventLoop& loop, const Registry& registry, const LiveFeed& feed,
                 const Environment& environment)
    : loop_{loop},
      registry_{registry},
      feed_{feed},
      environment_{environment},
      next_look_{loop.make_timer([this] { look_again(); })} {}

std::optional<Permits::Lack> Permits::lack_of(DeviceId device, input::DeviceKind role) const {
  const DeviceId known = registry_.get(device).id;
  Lack lack{.wish = {.repair = !environment_.may_relay()},
            .command = environment_.permit,
            .has_dialog = environment_.has_permit_dialog()};
  for (const input::AttachedDevice& one : registry_.attached()) {
    const auto used = input::in_role(one, role);
    if (registry_.id_of(one.handle) != known || !used || !lack.wish.model.empty() ||
        used->access == input::Access::readable || used->access == input::Access::not_seated)
      continue;
    lack.wish.model = one.identity.model;
    lack.command += " " + lack.wish.model;
    if (one.can_type) lack.consents.push_back(environment_.consent_to_keys);
    for (std::string& words : input::consents_to_detours(one))
      lack.consents.push_back(std::move(words));
  }
  if (lack.wish.repair) {
    lack.command += " --repair";
    lack.consents.push_back(environment_.consent_to_repair);
  }
  if (lack.wish.model.empty() && !lack.wish.repair) return std::nullopt;
  return lack;
}

void Permits::ask(DeviceId device, input::DeviceKind role, Done done) {
  const auto lack = lack_of(device, role);
  if (!lack) return done(std::nullopt);
  if (asking_) throw Conflict{"Detent is asking for your password already, in another window."};
  if (!lack->has_dialog)
    throw Conflict{"This desktop has no dialog for your password. Run: " + lack->command};
  asking_ = {device, role, environment_.start_permit(lack->wish), std::move(done)};
  next_look_->start({});
}

// The devices are scanned again a moment after the access has changed.
void Permits::look_again() {
  std::optional<std::string> failure;
  if (!asking_->granted_at) {
    const auto outcome = asking_->poll();
    if (!outcome) return next_look_->start(100ms);
    if (!outcome->empty()) failure = *outcome;
    asking_->granted_at = loop_.now();
  }
  if (!failure && registry_.all().contains(asking_->device) &&
      lack_of(asking_->device, asking_->role)) {
    if (loop_.now() < *asking_->granted_at + 10s) return next_look_->start(100ms);
    failure = "You have allowed it, but the access has not arrived. Plug the device in again.";
  }
  feed_.changes.publish(Subject::devices);
  std::exchange(asking_, std::nullopt)->done(failure);
}

}  // namespace detent::service
