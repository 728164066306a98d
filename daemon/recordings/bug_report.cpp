// Detent's bug report: comments for people, and then each device in Detent's own format.
// api/views/bug_report.cpp writes it.

#include <fmt/format.h>

#include "input/known_models.hpp"
#include "input/text.hpp"
#include "recordings/detent_csv.hpp"
#include "recordings/fields.hpp"

namespace detent::recordings {
namespace {

bool is_from_bug_report(std::string_view line) { return comment_in(line) == "detent bug report"; }

class BugReportParser final : public Parser {
 public:
  explicit BugReportParser(Tracks& tracks) : tracks_{tracks} {}

  bool on_line(std::string_view line) override {
    const auto comment = comment_in(line);
    if (comment && after_label(*comment, "device:")) {
      track_ = &tracks_[std::to_string(++devices_)];
      rows_ = make_csv_parser(*track_);
    }
    if (track_ == nullptr) return false;
    comment ? read_remark(*comment) : void(track_->begin());
    return rows_->on_line(line);
  }

 private:
  void read_remark(std::string_view comment) {
    input::Description& device = track_->description;
    if (const auto model = after_label(comment, "model:"))
      device.unjudged = input::unjudged_parts(input::lower_case(*model), device.name);
    if (const auto text = after_label(comment, "kind:")) {
      const std::string kind = input::lower_case(*text);
      device.is_virtual = kind.starts_with("virtual ");
      const auto known = from_name<input::DeviceKind>(kind.substr(kind.find(' ') + 1));
      if (!known) throw BadLine{fmt::format("{} is no kind of device", quote_field(*text))};
      device.kind = *known;
    }
    if (const auto known = after_label(comment, "known:")) track_->begin().on_known(*known);
  }

  Tracks& tracks_;
  int devices_ = 0;
  Track* track_ = nullptr;
  std::unique_ptr<Parser> rows_;
};

}  // namespace

const Format bug_report{"Detent's bug report", "", false, is_from_bug_report,
                        make_parser<BugReportParser>};

}  // namespace detent::recordings
