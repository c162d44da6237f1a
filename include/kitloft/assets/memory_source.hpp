#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include <kitloft/assets/source.hpp>

namespace kitloft {

/// Files in memory: for those embedded in the program, and for tests that decide when a read ends or fails.
/// Every call is safe on any thread. A path that leaves the source stops the program.
class MemorySource final : public Source {
public:
    MemorySource();
    ~MemorySource() override;

    /// Adds or replaces a file. To live reload, this is a save.
    void write(std::string_view path, std::string_view contents);
    /// The same without a copy.
    void write(std::string_view path, SharedBytes contents);
    /// False if there was no such file.
    bool erase(std::string_view path);

    /// Reads of this file fail with `error` until it is next written.
    void fail(std::string_view path, Error error);

    /// Reads of this file take its contents as they are, then block until `release`.
    /// Release it before the `Assets` goes, and before a call on this thread would read it.
    void hold(std::string_view path);
    void release(std::string_view path);

    /// How many reads of this file have begun.
    [[nodiscard]] std::size_t reads(std::string_view path) const;
    /// Blocks until that many have begun.
    void wait_for_reads(std::string_view path, std::size_t count) const;

    [[nodiscard]] std::string name() const override;
    [[nodiscard]] std::optional<SourceInfo> info(std::string_view path) override;
    [[nodiscard]] Result<std::vector<SourceEntry>> list(std::string_view folder) override;
    [[nodiscard]] Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
