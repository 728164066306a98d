#include "cli/terminal_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/views/views.hpp"
#include "cli/terminal.hpp"

namespace detent::cli {

TerminalLog::TerminalLog(const service::Registry& registry, service::LiveFeed& feed)
    : registry_{registry} {
  using service::Subject;
  feed.events.listen([this](const service::EventsArrived& arrived) { on_heard(arrived); });
  feed.on_change_of({Subject::devices, Subject::settings}, [this] { on_changed(); });
  on_changed();
}

void TerminalLog::on_heard(const service::EventsArrived& heard) {
  if (std::ranges::count(heard.events, input::EventType::wheel, &input::Event::type) > 0 &&
      answered_.insert(heard.device).second) {
    say(fmt::format("\"{}\" answered.", registry_.get(heard.device).name()));
  }
}

void TerminalLog::on_changed() {
  const auto before = std::exchange(problems_, registry_.problems());
  for (const service::Problem& problem : problems_) {
    if (std::ranges::count(before, problem) == 0) say_problem(api::view(problem));
  }
  for (const auto& [id, device] : registry_.all()) {
    if (input::is_wheel_mouse(device.description) && input::can_wear(device.description) &&
        registry_.capture_status(id).capture == service::Capture::live &&
        announced_.insert(id).second) {
      say(fmt::format("Watching \"{}\". Scroll now to see it answer.", device.name()));
    }
  }
}

}  // namespace detent::cli
