#include "service/desktop/answer.hpp"

#include "tests/support/running.hpp"
#include "wear/verdict.hpp"

namespace detent::test {
namespace {

using testing::HasSubstr;

class Speaking : public Running {
 protected:
  service::Answer answer() { return service::answer_from(services->overview); }

  void use_after(std::chrono::days absence) {
    loop.skip(absence);
    scroll(Timeline{}.clean(10));
    commit();
  }

  void end_warranty_in(std::chrono::days left) {
    store::Device device = services->registry.get(1);
    const std::chrono::year_month_day end{loop.today() + left};
    device.purchased_on = input::LocalDay{end - std::chrono::years{1}};
    device.warranty_months = 12;
    services->device_actions.edit(device);
    commit();
  }
};

TEST(Symptom, GivesTheRateInRoundNumbers) {
  const auto at = [](double rate, wear::State state = wear::State::worn) {
    return wear::verdict_for({.part = wear::Part::wheel, .state = state, .rate = rate}).symptom;
  };
  EXPECT_EQ(at(41), "about 1 scroll in 25 goes the wrong way");
  EXPECT_THAT(at(2.3), HasSubstr(" 1 scroll in 450 "));
  EXPECT_THAT(at(900), HasSubstr(" 1 scroll in 2 "));
  EXPECT_EQ(at(0), "");
  EXPECT_EQ(at(1, wear::State::healthy), "");
}

TEST_F(Speaking, TheAnswerFollowsTheDesk) {
  EXPECT_EQ(answer().sentence,
            "Detent is getting to know your Mouse, and has found no wear so far.");
  scroll(Timeline{}.clean(600));
  EXPECT_EQ(answer().sentence, "Your Mouse is healthy.");
  services->preferences.set_paused(true);
  EXPECT_THAT(answer().sentence, HasSubstr("paused"));
  services->preferences.set_paused(false);
  plugged[0].access = input::Access::denied;
  plug(plugged);
  EXPECT_EQ(answer().sentence, "Detent cannot read your Mouse.");
  plug({});
  EXPECT_EQ(answer().sentence, "No mouse is being watched.");
}

TEST_F(Speaking, TheWorstPartLeadsUntilItsDeviceHasBeenAwayForDays) {
  plug({plugged[0], mouse(2, {"1209:0002", "", "port 2"})});
  find(1, {wear::Part::wheel, wear::FaultKind::jumps, wear::State::worn, 65});
  find(2, {wear::Part::left, wear::FaultKind::counts_twice, wear::State::failing, 40});
  EXPECT_THAT(answer().sentence, testing::StartsWith("The left button on your Mouse counts twice"));
  EXPECT_EQ(answer().device, 2);
  loop.skip(std::chrono::days{2});
  plug({plugged[0]});
  EXPECT_EQ(answer().device, 2);
  loop.skip(std::chrono::days{4});
  EXPECT_THAT(answer().sentence, testing::StartsWith("The wheel on your Mouse jumps"));
  end_warranty_in(std::chrono::days{100});
  EXPECT_THAT(answer().next_step, HasSubstr("The warranty runs until"));
}

TEST_F(Speaking, AWarrantyGetsOneReminderThirtyDaysBeforeItsEnd) {
  end_warranty_in(std::chrono::days{32});
  use_after(std::chrono::days{1});
  EXPECT_THAT(shown, testing::IsEmpty());
  has_desktop = false;
  use_after(std::chrono::days{1});
  has_desktop = true;
  loop.skip(11min);
  use_after({});
  ASSERT_EQ(shown.size(), 1);
  EXPECT_THAT(shown[0].title, HasSubstr("the warranty ends on"));
  restart();
  for (int day = 0; day < 35; ++day) use_after(std::chrono::days{1});
  EXPECT_EQ(shown.size(), 1);
}

TEST_F(Speaking, AWarrantyThatIsOverOrMutedGetsNone) {
  end_warranty_in(std::chrono::days{-1});
  store::Device device = services->registry.get(1);
  device.muted = true;
  services->device_actions.edit(device);
  end_warranty_in(std::chrono::days{10});
  use_after(std::chrono::days{1});
  EXPECT_THAT(shown, testing::IsEmpty());
}

TEST_F(Speaking, TheRecapComesOnceAMonthAndOnlyIfAskedFor) {
  use_after(std::chrono::days{40});
  services->preferences.set_wants_recap(true);
  use_after({});
  EXPECT_THAT(shown, testing::IsEmpty());
  restart();
  const std::chrono::year_month_day today{loop.today()};
  use_after(input::LocalDay{(today.year() / today.month() + std::chrono::months{1}) / 1} -
            loop.today());
  use_after(std::chrono::days{1});
  ASSERT_EQ(shown.size(), 1);
  EXPECT_THAT(shown[0].body, HasSubstr("Last month you scrolled 20 notches and made 0 clicks."));
}

}  // namespace
}  // namespace detent::test
