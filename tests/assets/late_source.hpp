#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets.hpp>

namespace kitloft::test {

/// The files of a `MemorySource`, each of which comes when the test says so. The cooked file of `a` is `a.KIND`.
class LateSource final : public Source {
public:
    explicit LateSource(std::shared_ptr<MemorySource> files) : files_(std::move(files)) {}

    /// In the order begun.
    [[nodiscard]] std::vector<std::string> in_flight() const {
        std::vector<std::string> paths(reads_.size());
        std::ranges::transform(reads_, paths.begin(), &Read::path);
        return paths;
    }
    void arrive(std::string_view path) {
        for (Read* read : reads_) read->arrived = read->arrived || read->path == path;
    }
    void arrive_all() {
        for (Read* read : reads_) read->arrived = true;
    }

    [[nodiscard]] std::string name() const override { return files_->name(); }
    Result<std::vector<SourceEntry>> list(std::string_view folder) override { return files_->list(folder); }
    std::optional<SourceInfo> info(std::string_view path) override {
        std::optional<SourceInfo> info = files_->info(path);
        if (info) info->deferred = true;
        return info;
    }
    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        ++blocking_reads;
        return can_block ? files_->read(path, limit_bytes) : Error{"this source cannot block", ErrorCode::unsupported};
    }
    std::unique_ptr<PendingRead> begin_read(std::string_view path, std::uint64_t limit_bytes) override {
        begun.emplace_back(path);
        return std::make_unique<Read>(*this, begun.back(), files_->read(path, limit_bytes));
    }
    std::unique_ptr<PendingRead> begin_read_cooked(std::string_view path, std::string_view kind,
                                                   std::uint64_t limit_bytes) override {
        const std::string cooked = std::string{path}.append(".").append(kind);
        return files_->info(cooked) ? begin_read(cooked, limit_bytes) : nullptr;
    }

    bool can_block = true;
    std::atomic<int> blocking_reads{0};
    std::vector<std::string> begun;

private:
    struct Read final : PendingRead {
        Read(LateSource& owner, std::string name, Result<SharedBytes> contents)
            : source(&owner), path(std::move(name)), result(std::move(contents)) {
            source->reads_.push_back(this);
        }
        ~Read() override { std::erase(source->reads_, this); }

        std::optional<Result<SharedBytes>> poll() override { return arrived ? std::optional{result} : std::nullopt; }

        LateSource* source;
        std::string path;
        Result<SharedBytes> result;
        bool arrived = false;
    };

    std::shared_ptr<MemorySource> files_;
    std::vector<Read*> reads_;
};

}  // namespace kitloft::test
