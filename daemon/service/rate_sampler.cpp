#include "service/rate_sampler.hpp"

#include <utility>

#include "trials/polling.hpp"

namespace detent::service {
namespace {

using namespace std::chrono_literals;

constexpr auto sample_length = 2s;
constexpr auto after_success = 6h;
constexpr auto after_failure = 10min;

}  // namespace

RateSampler::RateSampler(EventLoop& loop, Registry& registry, LiveFeed& feed,
                         platform::OpenReports open)
    : loop_{loop},
      registry_{registry},
      feed_{feed},
      open_{std::move(open)},
      timer_{loop.make_timer([this] { finish(); })} {
  feed.listen([this](const News& news) {
    if (const auto* heard = std::get_if<Heard>(&news)) on_heard(*heard);
  });
}

void RateSampler::on_heard(const Heard& heard) {
  if (!open_ || lease_ || heard.events.back().type == input::EventType::gap) return;
  const auto due = due_.find(heard.handle);
  if (due != due_.end() && loop_.now() < due->second) return;

  std::erase_if(due_, [this](const auto& entry) { return !registry_.id_of(entry.first); });
  due_[heard.handle] = loop_.now() + after_failure;
  sampled_ = heard.handle;
  lease_.emplace(open_, std::span{registry_.attached(heard.handle), 1}, input::DeviceKind::mouse);
  timer_->start(sample_length);
}

void RateSampler::finish() {
  ReportStreams streams;
  lease_->collect_into(streams);
  lease_.reset();
  const auto rate = trials::score_polling(streams[sampled_]).nominal_hz;
  const auto id = registry_.id_of(sampled_);
  if (!rate || !registry_.may_listen(sampled_)) return;

  due_[sampled_] = loop_.now() + after_success;
  store::Device device = registry_.get(*id);
  if (std::exchange(device.polling_hz, rate) == rate) return;
  registry_.save(device);
  feed_.publish(Changed{});
}

}  // namespace detent::service
