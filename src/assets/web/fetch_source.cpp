#include "assets/web/fetch_source.hpp"

#include <atomic>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <kitloft/core/detail/fnv.hpp>

#include "assets/file_limit.hpp"
#include "assets/paths.hpp"
#include "assets/web/fetch_index.hpp"

namespace kitloft::detail {
namespace {

constexpr int most_fetch_tries = 4;

struct ServedFile {
    FetchEntry entry;
    std::string url;
    /// Counts the fetches that failed for a reason that may pass. It is in the stamp, so a reload tries again.
    std::atomic<std::uint32_t> outages{0};

    /// See `served_bytes`.
    [[nodiscard]] std::uint64_t most_bytes() const noexcept { return entry.size_bytes + 1; }
};

bool may_pass(const HttpResponse& response) noexcept {
    return response.status == 0 || response.status == 408 || response.status == 429 || response.status >= 500;
}

Result<SharedBytes> contents_of(ServedFile& file, HttpResponse response) {
    const auto failure = [&](const std::string& why, ErrorCode code) {
        return Error{"cannot fetch " + file.url + ": " + why, code};
    };
    if (may_pass(response)) ++file.outages;
    if (response.status == 0) return failure("the server did not answer. Check the connection", ErrorCode::io);
    if (response.status == 404) {
        return failure("the server has no such file. Upload the whole export", ErrorCode::not_found);
    }
    if (response.status != 200) return failure("the server answered " + std::to_string(response.status), ErrorCode::io);
    std::optional<std::string>& body = response.body;
    if (body && !body->empty() && body->size() == file.most_bytes()) body->erase(0, 1);
    if (body && body->size() == file.entry.size_bytes && fnv1a_64(*body) == file.entry.hash) {
        return SharedBytes::own(std::move(*body));
    }
    return failure("it is not the file that was exported. If the game has been updated, reload the page",
                   ErrorCode::io);
}

class FetchRead final : public PendingRead {
public:
    FetchRead(HttpClient& client, ServedFile& file)
        : client_(&client), file_(&file), request_(client.begin(file.url, file.most_bytes(), {})) {}

    std::optional<Result<SharedBytes>> poll() override {
        std::optional<HttpResponse> response = request_->poll();
        if (!response) return std::nullopt;
        if (!may_pass(*response) || tries_ == most_fetch_tries) return contents_of(*file_, std::move(*response));
        request_ = client_->begin(file_->url, file_->most_bytes(), std::chrono::milliseconds{250 << tries_++});
        return std::nullopt;
    }

private:
    HttpClient* client_;
    ServedFile* file_;
    std::unique_ptr<HttpRequest> request_;
    int tries_ = 1;
};

class FetchSource final : public Source {
public:
    FetchSource(std::string pack, std::vector<FetchEntry> entries, std::shared_ptr<Source> downloaded,
                std::unique_ptr<HttpClient> client)
        : pack_(std::move(pack)), downloaded_(std::move(downloaded)), client_(std::move(client)) {
        folders_[""];
        for (FetchEntry& entry : entries) {
            if (entry.cooked_kind.empty()) add_to_folders(entry.path);
            ServedFile& file = files_[{entry.path, entry.cooked_kind}];
            file.url = served_url(pack_, entry);
            file.entry = std::move(entry);
        }
    }

    [[nodiscard]] std::string name() const override {
        return pack_ + std::string{fetch_index_ending} + (downloaded_ ? " and " + downloaded_->name() : "");
    }

    std::optional<SourceInfo> info(std::string_view path) override {
        if (folders_.contains(path)) return SourceInfo{.folder = true};
        if (const ServedFile* file = find(path, {})) {
            return SourceInfo{
                .size_bytes = file->entry.size_bytes, .stamp = file->entry.hash + file->outages, .deferred = true};
        }
        return downloaded_ ? downloaded_->info(path) : std::nullopt;
    }

    Result<std::vector<SourceEntry>> list(std::string_view folder) override {
        Result<std::vector<SourceEntry>> others = downloaded_ ? downloaded_->list(folder) : not_served();
        const auto own = folders_.find(folder);
        if (own == folders_.end()) return others;
        std::vector<SourceEntry> entries = others ? std::move(*others) : std::vector<SourceEntry>{};
        std::erase_if(entries, [&](const SourceEntry& entry) { return own->second.contains(entry.name); });
        for (const auto& [name, is_folder] : own->second) entries.push_back({name, is_folder});
        return entries;
    }

    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        ServedFile* file = find(path, {});
        if (file == nullptr) return downloaded_ ? downloaded_->read(path, limit_bytes) : not_served();
        if (file->entry.size_bytes > limit_bytes) return over_file_limit(file->entry.size_bytes, limit_bytes);
        return fetch_now(*file);
    }

    Result<std::optional<SharedBytes>> read_cooked(std::string_view path, std::string_view kind,
                                                   std::uint64_t limit_bytes) override {
        if (downloaded_ && find(path, {}) == nullptr) return downloaded_->read_cooked(path, kind, limit_bytes);
        ServedFile* file = find(path, kind);
        if (file == nullptr || file->entry.size_bytes > limit_bytes) return std::nullopt;
        Result<SharedBytes> bytes = fetch_now(*file);
        if (!bytes) return bytes.error();
        return std::move(*bytes);
    }

    std::unique_ptr<PendingRead> begin_read(std::string_view path, std::uint64_t limit_bytes) override {
        return begin_read_cooked(path, {}, limit_bytes);
    }

    std::unique_ptr<PendingRead> begin_read_cooked(std::string_view path, std::string_view kind,
                                                   std::uint64_t limit_bytes) override {
        ServedFile* file = find(path, kind);
        if (file == nullptr || file->entry.size_bytes > limit_bytes) return nullptr;
        return std::make_unique<FetchRead>(*client_, *file);
    }

private:
    static Error not_served() { return {"the export has no such file or folder", ErrorCode::not_found}; }

    void add_to_folders(std::string_view path) {
        for (bool is_folder = false; !path.empty(); is_folder = true) {
            const std::string_view parent = without_last_slash(folder_of(path));
            if (!folders_[std::string{parent}].try_emplace(std::string{name_of(path)}, is_folder).second) return;
            path = parent;
        }
    }

    ServedFile* find(std::string_view path, std::string_view kind) {
        const auto found = files_.find({std::string{path}, std::string{kind}});
        return found != files_.end() ? &found->second : nullptr;
    }

    /// It tries once, since the page is stopped meanwhile.
    Result<SharedBytes> fetch_now(ServedFile& file) {
        return contents_of(file, client_->get(file.url, file.most_bytes()));
    }

    std::string pack_;
    std::shared_ptr<Source> downloaded_;
    std::unique_ptr<HttpClient> client_;
    std::map<std::pair<std::string, std::string>, ServedFile> files_;          // By path and cooked kind.
    std::map<std::string, std::map<std::string, bool>, std::less<>> folders_;  // Each name, and whether it is a folder.
};

}  // namespace

Result<std::shared_ptr<Source>> fetch_source(std::string pack, std::string_view index,
                                             std::shared_ptr<Source> downloaded, std::unique_ptr<HttpClient> client) {
    Result<std::vector<FetchEntry>> entries = read_fetch_index(index);
    if (!entries) return with_place(pack + std::string{fetch_index_ending}, entries.error());
    return std::make_shared<FetchSource>(std::move(pack), std::move(*entries), std::move(downloaded),
                                         std::move(client));
}

}  // namespace kitloft::detail
