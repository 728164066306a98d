#include "platform/linux/pad_opening.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "tests/support/scratch.hpp"

namespace detent::test {
namespace {

// Lays a pad out as /dev/input and /sys/class/input do.
class PadOpening : public testing::Test {
 protected:
  void plug(const char* driver) const {
    const std::filesystem::path pad = folder / "class/event7/device";
    std::filesystem::create_directories(pad / "js0");
    std::filesystem::create_directories(pad / "device");
    std::filesystem::create_symlink(std::filesystem::path{"../../bus/usb/drivers"} / driver,
                                    pad / "device/driver");
  }

  [[nodiscard]] bool would_restart() const {
    return platform::would_opening_restart(folder / "event7", folder / "class");
  }

  Scratch scratch;
  std::filesystem::path folder = std::filesystem::canonical(scratch.database().parent_path());
};

TEST_F(PadOpening, AWiredXboxPadIsLeftAloneUnlessSomethingHasItOpen) {
  plug("xpad");
  const std::ofstream another_device{folder / "event8"};
  EXPECT_TRUE(would_restart());
  for (const char* node : {"event7", "js0"}) {
    const std::ofstream game{folder / node};
    EXPECT_FALSE(would_restart()) << node;
  }
  EXPECT_TRUE(would_restart());
}

TEST_F(PadOpening, AnyOtherPadMayBeOpened) {
  plug("playstation");
  EXPECT_FALSE(would_restart());
}

}  // namespace
}  // namespace detent::test
