#include "assets/cache/device_charge.hpp"

#include "assets/rig.hpp"

namespace kitloft::test {
namespace {

using detail::DeviceCharge;

TEST(Copies, CountInTheBudgetUntilTheirAssetIsEvicted) {
    Rig rig({.budget_bytes = 100, .workers = 0});
    std::vector<DeviceCharge> copies;
    for (const char* name : {"a", "b", "c"}) {
        rig.files->write(name, "size 10");
        copies.emplace_back(rig.assets.load_now<Note>(name), 30);
    }
    EXPECT_EQ(rig.assets.stats().device_bytes, 90U);
    rig.assets.update();
    EXPECT_THAT(rig.listed(), ElementsAre("b", "c"));
    EXPECT_EQ(rig.assets.stats().resident_bytes, 20U);
    EXPECT_EQ(rig.assets.stats().device_bytes, 60U);

    // The renderer has yet to notice, and the asset is back.
    const auto again = rig.assets.load_now<Note>("a");
    copies[0] = {};
    copies[1] = {};
    EXPECT_EQ(rig.assets.stats().device_bytes, 30U);
    EXPECT_EQ(rig.assets.list().at(1).device_bytes, 0U);
    EXPECT_EQ(rig.assets.list().at(2).device_bytes, 30U);
}

TEST(Copies, AreEvictedToMakeRoomForAnUnheldLoad) {
    Rig rig({.budget_bytes = 100, .workers = 0});
    rig.files->write("old", "size 10");
    rig.files->write("new", "size 80");
    const DeviceCharge copy{rig.assets.load_now<Note>("old"), 80};
    rig.assets.load<Note>("new");
    rig.assets.wait();
    EXPECT_THAT(rig.listed(), ElementsAre("new"));
}

TEST(Copies, OfAnAssetThatIsNotReadyCountForNothingAndMayOutliveTheAssets) {
    DeviceCharge outlives;
    Rig rig({.workers = 0});
    rig.files->write("a", "x");
    const DeviceCharge failed{rig.assets.load_now<Note>("missing"), 5};
    const DeviceCharge empty{AnyHandle{}, 5};
    outlives = {rig.assets.load_now<Note>("a"), 7};
    EXPECT_EQ(rig.assets.stats().device_bytes, 7U);
}

}  // namespace
}  // namespace kitloft::test
