#include "assets/loaders/loader_set.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "assets/paths.hpp"
#include "core/export_advice.hpp"

namespace kitloft::detail {
namespace {

/// 0 if the loader does not take the file; otherwise more for a longer match.
std::size_t fit(const Loader& loader, std::string_view key) {
    std::size_t longest = loader.endings.empty() ? 1 : 0;
    for (const std::string& ending : loader.endings) {
        if (key.ends_with(ending)) longest = std::max(longest, ending.size() + 1);
    }
    return longest;
}

bool makes_parts(const Loader& loader) {
    return !loader.decode;
}

}  // namespace

void LoaderSet::add(ErasedLoader loader, const LoaderOptions& options) {
    auto added =
        std::make_shared<Loader>(Loader{std::move(loader), {}, options.cooked, options.last_resort, options.yields});
    for (const std::string& extension : options.extensions) {
        added->endings.push_back(std::string{extension.starts_with('.') ? "" : "."}.append(fold_case(extension)));
    }
    const std::lock_guard lock(mutex_);
    Loaders& loaders = by_type_[added->type];
    loaders.push_back(std::move(added));
}

LoaderSet::Loaders LoaderSet::remove(TypeId type) {
    const std::lock_guard lock(mutex_);
    const auto node = by_type_.extract(type);
    return node ? std::move(node.mapped()) : Loaders{};
}

LoaderSet::Loaders LoaderSet::remove_all() {
    const std::lock_guard lock(mutex_);
    Loaders all;
    for (const auto& [type, loaders] : by_type_) all.insert(all.end(), loaders.begin(), loaders.end());
    by_type_.clear();
    return all;
}

const LoaderSet::Loaders& LoaderSet::of(TypeId type) const {
    static const Loaders none;
    const auto found = by_type_.find(type);
    return found != by_type_.end() ? found->second : none;
}

bool LoaderSet::has_any(TypeId type) const {
    const std::lock_guard lock(mutex_);
    return !of(type).empty();
}

std::shared_ptr<const Loader> LoaderSet::best(TypeId type, std::string_view key, bool part) const {
    std::shared_ptr<const Loader> chosen;
    std::tuple<bool, bool, bool, std::size_t> best_score{};
    for (const std::shared_ptr<const Loader>& loader : of(type)) {
        const std::size_t length = fit(*loader, key);
        if (makes_parts(*loader) != part || length == 0) continue;
        // Parts of one type may come from several kinds of whole; the one that can load this file wins.
        const std::tuple score{part && best(loader->whole, key, false) != nullptr, !loader->yields,
                               !loader->last_resort, length};
        if (score < best_score) continue;
        best_score = score;
        chosen = loader;
    }
    return chosen;
}

std::shared_ptr<const Loader> LoaderSet::choose(TypeId type, std::string_view path, bool part) const {
    const std::string key = fold_case(name_of(path));
    const std::lock_guard lock(mutex_);
    return best(type, key, part);
}

Error LoaderSet::none_takes(TypeId type, std::string_view path, bool part) const {
    const std::lock_guard lock(mutex_);
    std::set<std::string_view> endings;
    for (const std::shared_ptr<const Loader>& loader : of(type)) {
        if (makes_parts(*loader) == part) endings.insert(loader->endings.begin(), loader->endings.end());
    }
    const UnreadFormat* format = unread_format_named(path);
    if (format != nullptr && best(type, format->target.extension, false) != nullptr) {
        return {format->refusal(), ErrorCode::unsupported};
    }
    std::string message = "no loader of " + std::string{type.name()};
    if (of(type).empty()) {
        message += " has been added. Add one with Assets::add_loader";
    } else if (!endings.empty()) {
        message += " takes this kind of file. They take";
        for (const std::string_view ending : endings) message.append(" ").append(ending);
    } else if (part) {
        message += " takes a #label. Leave it out, or add one with Assets::add_part_loader";
    } else {
        message += " takes a whole file. Name a part of it with #label";
    }
    return {std::move(message), ErrorCode::unsupported};
}

}  // namespace kitloft::detail
