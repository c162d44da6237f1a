#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <kitloft/assets.hpp>

namespace kitloft::test {

using Strings = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// An asset whose file is a list of commands, separated by `;`:
/// `need PATH`, `want PATH` (optional), `read PATH`, `size BYTES`, `warn TEXT` and `fail`. Anything else is its text.
struct Note {
    std::string text;
    std::vector<Handle<Note>> links;
    std::shared_ptr<void> token;
};

/// An `Assets` on files in memory, with a loader of notes and a record of all that happens.
class Rig {
public:
    explicit Rig(AssetOptions options = {.workers = 2});

    /// Starts the reloads that saves call for, and waits for them.
    void settle();
    /// Updates until `done`, for tests of the polling that `hot_reload` does. False if that takes absurdly long.
    [[nodiscard]] bool update_until(const std::function<bool()>& done);

    /// The paths whose loader has run, in order.
    [[nodiscard]] Strings decoded() const;
    /// The paths of all assets, whatever their state.
    [[nodiscard]] Strings listed() const;
    /// How many notes exist, decoded or ready.
    [[nodiscard]] long notes_alive() const { return token_.use_count() - 1; }

    Strings errors;
    Strings warnings;
    Strings events;  ///< Such as "loaded a.txt".
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();

private:
    Result<Note> decode(LoadContext& in);
    AssetOptions logging_here(AssetOptions options);

    mutable std::mutex mutex_;
    Strings decoded_;
    std::shared_ptr<void> token_ = std::make_shared<int>();
    AssetHook recording_;

public:
    Assets assets;  // Last, so that it goes before what its callbacks use.
};

/// The handle's error message, or nothing.
[[nodiscard]] std::string message_of(const AnyHandle& handle);
/// Its error's code. Having one is a precondition.
[[nodiscard]] ErrorCode code_of(const AnyHandle& handle);

/// For promises that must hold with any number of workers.
class AnyWorkers : public testing::TestWithParam<unsigned> {
protected:
    Rig rig{{.workers = GetParam()}};
    Assets& assets = rig.assets;
    MemorySource& files = *rig.files;
};

}  // namespace kitloft::test
