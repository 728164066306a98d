#include "service/watch/kept_relay.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace detent::service {
namespace {

constexpr std::chrono::seconds first_patience{5};
constexpr std::chrono::hours longest_patience{1};
constexpr int interruptions_to_back_off = 3;
// A relay that has worked for this long starts a new count.
constexpr std::chrono::minutes good_run{30};

}  // namespace

KeptRelay::KeptRelay(EventLoop& loop, const Environment& environment, std::string device_name,
                     platform::RelayRequest request)
    : loop_{loop},
      environment_{environment},
      device_name_{std::move(device_name)},
      request_{std::move(request)},
      resume_{loop.make_timer([this] { start(); })},
      patience_{first_patience} {
  start();
}

KeptRelay::~KeptRelay() {
  if (status_->is_working)
    spdlog::info(R"(Repair has let go of "{}" at {})", device_name_, request_.node);
  if (status_->is_copy_taken) tell_of_lost_remaps();
}

void KeptRelay::tell_of_lost_remaps() const {
  spdlog::warn(R"(A remapper had taken repair's copy of "{}", and has lost it)", device_name_);
  environment_.tell("Your remapped keys or buttons may have stopped",
                    fmt::format("A remapper was working on the copy that repair had made of {}. "
                                "Restart the remapper, or apply its settings again.",
                                device_name_));
}

void KeptRelay::start() {
  relay_.reset();
  resume_->cancel();
  status_ = std::make_shared<platform::RelayStatus>();
  started_at_ = loop_.now();
  platform::RelayRequest request = request_;
  request.on_status = [this, &loop = loop_, known = std::weak_ptr{status_}](const auto& status) {
    loop.post([this, known, status] {
      if (!known.expired()) on_status(status);
    });
  };
  relay_ = environment_.start_relay(request);
}

void KeptRelay::restart(std::string_view because) {
  spdlog::warn(R"(Repair of "{}" starts again, because {})", device_name_, because);
  start();
}

void KeptRelay::double_patience() {
  patience_ = std::min<input::Duration>(2 * patience_, longest_patience);
}

void KeptRelay::on_use() {
  if (!status_->failure || resume_->is_running() || loop_.now() < started_at_ + patience_) return;
  double_patience();
  start();
}

void KeptRelay::on_status(const platform::RelayStatus& status) {
  const bool was_working = std::exchange(*status_, status).is_working;
  if (status.is_working && !was_working) {
    spdlog::info(R"(Repair has taken hold of "{}" at {})", device_name_, request_.node);
  } else if (status.failure) {
    spdlog::warn(R"(Repair of "{}" at {} has failed, because {})", device_name_, request_.node,
                 *status.failure);
  } else if (status.was_interrupted) {
    on_interruption();
  }
  if (status.has_ended_remaps) tell_of_lost_remaps();
  request_.on_status(*status_);
}

void KeptRelay::on_interruption() {
  spdlog::warn(R"(Repair fell half a second behind, so its guard has freed "{}" at {})",
               device_name_, request_.node);
  if (loop_.now() - started_at_ > good_run) {
    interruptions_ = 0;
    patience_ = first_patience;
  }
  if (++interruptions_ < interruptions_to_back_off) return start();
  status_->failure = fmt::format(
      "it has fallen behind {} times, as it can on a very busy computer. It starts again by itself",
      interruptions_);
  resume_->start(patience_);
  double_patience();
  if (interruptions_ > interruptions_to_back_off) return;
  environment_.tell("Repair keeps being interrupted",
                    fmt::format("{}: repair fell behind, as it can on a very busy computer, and "
                                "let go of it. That can end a drag. It will wait longer "
                                "each time before it starts again.",
                                device_name_));
}

}  // namespace detent::service
