// What must not depend on how long files take, or on where memories are kept.

#include <optional>
#include <utility>

#include "land.hpp"

namespace land {
namespace {

class LateRead final : public PendingRead {
public:
    LateRead(Result<SharedBytes> bytes, int polls) : bytes_(std::move(bytes)), polls_left_(polls) {}
    std::optional<Result<SharedBytes>> poll() override {
        if (--polls_left_ > 0) return std::nullopt;
        return bytes_;
    }

private:
    Result<SharedBytes> bytes_;
    int polls_left_;
};

/// Has the maps, and cannot block.
class LateMaps final : public Source {
public:
    explicit LateMaps(int polls) : polls_(polls) {
        for (int column = 0; column < 8; ++column) files_.write(map_name(column), map_of(Files::usual_objects()));
    }
    [[nodiscard]] std::string name() const override { return "late maps"; }
    Result<std::vector<SourceEntry>> list(std::string_view folder) override { return files_.list(folder); }
    std::optional<SourceInfo> info(std::string_view path) override {
        std::optional<SourceInfo> found = files_.info(path);
        if (found) found->deferred = true;
        return found;
    }
    std::unique_ptr<PendingRead> begin_read(std::string_view path, std::uint64_t limit_bytes) override {
        return std::make_unique<LateRead>(files_.read(path, limit_bytes), polls_);
    }
    Result<SharedBytes> read(std::string_view /*path*/, std::uint64_t /*limit_bytes*/) override {
        return Error{"it cannot block", ErrorCode::unsupported};
    }

private:
    MemorySource files_;
    int polls_;
};

TEST(StreamTiming, RegionsComeFromASourceWhoseReadsFinishLaterThoughTheAnchorLeavesMeanwhile) {
    Files files;
    for (const int polls : {1, 4, 30}) {
        Game game{files};
        game.assets.mount(std::make_shared<LateMaps>(polls));
        const auto frame = [&] {
            game.assets.update();
            update_streaming(game.world);
        };
        for (int jump = 0; jump < 20; ++jump) {
            game.move_to({static_cast<float>(jump % 3) * 200 + 50, 50});
            for (int wait = 0; wait < jump % 4; ++wait) frame();
        }
        game.move_to({50, 50});
        while (!stream_progress(game.world, game.player).done()) frame();
        EXPECT_EQ(game.region(0).state, RegionState::awake);
        EXPECT_TRUE(game.find(0, "3/lamp"));
        EXPECT_THAT(game.log, testing::IsEmpty());
    }
}

TEST(StreamTiming, EachStepIsTheSameWhateverTheThreadsAndTheBudgetAndWhileReferencesAreChecked) {
    Files files;
    Game plain{files, {.stream = {.entities_per_step = 2}}};
    Game other{files, {.stream = {.entities_per_step = 2, .remembered_budget_bytes = 0}, .workers = 3}};
    other.world.check_references();
    for (int step = 0; step < 120; ++step) {
        for (Game* game : {&plain, &other}) {
            game->move_to({static_cast<float>(step % 60) * 12, 50});
            game->world.each([](Transform& transform, const Guard&) { transform.position.x -= 9; });
            game->step();
        }
        ASSERT_EQ(plain.save(), other.save()) << step;
    }
    EXPECT_EQ(plain.events, other.events);
    EXPECT_GT(plain.events.size(), 20);
}

}  // namespace
}  // namespace land
