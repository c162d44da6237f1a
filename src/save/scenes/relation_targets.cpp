#include "save/scenes/relation_targets.hpp"

#include <algorithm>

#include "core/quote.hpp"
#include "json/parse.hpp"

namespace kitloft::detail {
namespace {

Error not_a_target(const Node& member, const Node& found) {
    return {in_quotes(member.name) + " has " + found.summary() +
                R"( for a target. Write an id, a list of ids, or an object such as {"lamp": {}} with each one's data.)",
            ErrorCode::bad_data, found.line};
}

}  // namespace

Result<std::vector<ListedTarget>> read_targets(const Node& member) {
    std::vector<ListedTarget> targets;
    if (member.kind == Node::Kind::text) {
        targets.push_back({member.text, nullptr, member.line});
    } else if (member.kind == Node::Kind::object) {
        for (const Node& target : member.children) targets.push_back({target.name, &target, target.line});
    } else if (member.kind == Node::Kind::array) {
        Result<void> all_ids;
        const Result<void> parsed = for_each_element(member, [&](const Node& id) {
            if (id.kind == Node::Kind::text) {
                targets.push_back({id.text, nullptr, id.line});
                return true;
            }
            all_ids = not_a_target(member, id);
            return false;
        });
        if (!parsed) return parsed.error();
        if (!all_ids) return all_ids.error();
    } else if (member.kind != Node::Kind::null) {
        return not_a_target(member, member);
    }
    return targets;
}

Node shorten_targets(Node targets) {
    const auto has_no_data = [](const Node& data) { return data.kind == Node::Kind::object && data.children.empty(); };
    if (!std::ranges::all_of(targets.children, has_no_data)) return targets;
    if (targets.children.size() == 1) return json_text(targets.children.front().name);
    Node ids{Node::Kind::array};
    for (const Node& target : targets.children) ids.add({}, json_text(target.name));
    return ids;
}

}  // namespace kitloft::detail
