#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/reflect/deltas.hpp>

#include "reflect/transfer/captured_state.hpp"
#include "reflect/transfer/delta_bytes.hpp"
#include "reflect/transfer/packed_values.hpp"

namespace kitloft {
namespace detail {
namespace {

constexpr std::size_t not_kept = SIZE_MAX;

/// Of the positions that are not `not_kept`, leaves a longest rising sequence, and makes the rest `not_kept`.
void keep_longest_rising(std::vector<std::size_t>& positions) {
    std::vector<std::size_t> ends;  // For each length, the index of the lowest position that ends such a sequence.
    std::vector<std::size_t> previous(positions.size(), not_kept);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (positions[i] == not_kept) continue;
        const auto end =
            std::ranges::lower_bound(ends, positions[i], {}, [&](std::size_t at) { return positions[at]; });
        if (end != ends.begin()) previous[i] = *(end - 1);
        if (end == ends.end()) {
            ends.push_back(i);
        } else {
            *end = i;
        }
    }
    std::vector<std::size_t> kept(positions.size(), not_kept);
    for (std::size_t at = ends.empty() ? not_kept : ends.back(); at != not_kept; at = previous[at]) {
        kept[at] = positions[at];
    }
    positions = std::move(kept);
}

std::uint64_t list_key(std::uint64_t child) noexcept {
    return child;
}

std::pair<std::uint64_t, std::uint64_t> list_key(const CapturedRelation& relation) noexcept {
    return {relation.from, relation.to};
}

/// For each item of `after`, its position in `before`, or `not_kept` if it is new or has to move.
template <class Item>
std::vector<std::size_t> kept_positions(const std::vector<Item>& before, const std::vector<Item>& after) {
    std::vector<std::size_t> positions(after.size(), not_kept);
    std::size_t same = 0;
    for (; same < std::min(before.size(), after.size()) && list_key(before[same]) == list_key(after[same]); ++same) {
        positions[same] = same;
    }
    std::map<decltype(list_key(std::declval<Item>())), std::size_t> position_of;
    for (std::size_t i = same; i < before.size(); ++i) position_of.emplace(list_key(before[i]), i);
    for (std::size_t i = same; i < after.size(); ++i) {
        if (const auto found = position_of.find(list_key(after[i])); found != position_of.end()) {
            positions[i] = found->second;
        }
    }
    keep_longest_rising(positions);
    return positions;
}

/// Writes the edits of a list, and joins those of one kind that follow each other.
class ListEditWriter {
public:
    explicit ListEditWriter(std::string& out) noexcept : out_(out) {}

    /// Returns where to append what the edit carries.
    std::string& add(ListAction action, std::size_t count = 1) {
        if (count != 0 && action != action_) {
            flush();
            action_ = action;
        }
        count_ += count;
        return carried_;
    }

    /// What no edit reaches is kept.
    void finish() {
        if (action_ != ListAction::keep) flush();
        append_varint(out_, 0);
    }

private:
    void flush() {
        if (count_ != 0) append_varint(out_, with_action(std::exchange(count_, 0), action_));
        out_ += carried_;
        carried_.clear();
    }

    std::string& out_;
    ListAction action_ = ListAction::keep;
    std::size_t count_ = 0;
    std::string carried_;
};

class DeltaWriter {
public:
    explicit DeltaWriter(const DeltaSchema* schema) noexcept : schema_(schema) {}

    std::string write(const CapturedState& from, const CapturedState& to) {
        append_fixed(out_, delta_mark, 1);
        append_fixed(out_, delta_format, 1);
        append_fixed(out_, schema_ != nullptr ? schema_->fingerprint : 0, 4);
        append_fixed(out_, from.totals.short_hash(), 4);
        write_section(from.entities, to.entities, 0);
        write_section(from.families, to.families, 0);
        write_section(from.relations, to.relations, 1);
        append_fixed(out_, fnv1a_32(out_), delta_checksum_bytes);
        return std::move(out_);
    }

private:
    /// Each part that differs follows the step from the last one's key, and 0 ends them. `key_offset` makes keys start
    /// at 1.
    template <class Part>
    void write_section(const std::map<std::uint64_t, Part>& from, const std::map<std::uint64_t, Part>& to,
                       std::uint64_t key_offset) {
        std::uint64_t last_key = 0;
        auto old_part = from.begin();
        auto new_part = to.begin();
        while (old_part != from.end() || new_part != to.end()) {
            const std::uint64_t old_key = old_part != from.end() ? old_part->first : UINT64_MAX;
            const std::uint64_t new_key = new_part != to.end() ? new_part->first : UINT64_MAX;
            const std::uint64_t key = std::min(old_key, new_key);
            const Part* before = key == old_key ? &(old_part++)->second : nullptr;
            const Part* after = key == new_key ? &(new_part++)->second : nullptr;
            if (before != nullptr && after != nullptr && *before == *after) continue;
            append_varint(out_, key + key_offset - last_key);
            last_key = key + key_offset;
            write_part(key, before, after);
        }
        append_varint(out_, 0);
    }

    void write_part(std::uint64_t /*id*/, const CapturedEntity* before, const CapturedEntity* after) {
        if (after == nullptr) return append_varint(out_, with_action(0, EntityAction::despawn));
        std::span<const CapturedComponent> old_ones;
        if (before != nullptr) old_ones = before->components;
        changes_.clear();
        std::uint64_t count = 0;
        const auto begin_change = [&](std::size_t type, ComponentAction action) {
            append_varint(changes_, with_action(type, action));
            ++count;
        };
        const auto remove_below = [&](std::size_t type) {
            for (; !old_ones.empty() && old_ones.front().type < type; old_ones = old_ones.subspan(1)) {
                begin_change(old_ones.front().type, ComponentAction::remove);
            }
        };
        for (const auto& [type, packed] : after->components) {
            remove_below(type);
            if (old_ones.empty() || old_ones.front().type != type) {
                begin_change(type, ComponentAction::add);
                changes_ += packed;
                continue;
            }
            if (old_ones.front().packed != packed) {
                begin_change(type, ComponentAction::patch);
                append_patch(schema_->components[type], old_ones.front().packed, packed, changes_);
            }
            old_ones = old_ones.subspan(1);
        }
        remove_below(SIZE_MAX);
        const EntityAction action = before != nullptr ? EntityAction::change : EntityAction::spawn;
        append_varint(out_, with_action(2 * count + (after->enabled ? 0 : 1), action));
        out_ += changes_;
    }

    template <class Item>
    void write_part(std::uint64_t key, const std::vector<Item>* old_list, const std::vector<Item>* new_list) {
        const std::vector<Item> none;
        const std::vector<Item>& before = old_list != nullptr ? *old_list : none;
        const std::vector<Item>& after = new_list != nullptr ? *new_list : none;
        const std::vector<std::size_t> positions = kept_positions(before, after);
        ListEditWriter edits{out_};
        std::size_t passed = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (positions[i] == not_kept) {
                append_item(after[i], edits.add(ListAction::insert));
                continue;
            }
            edits.add(ListAction::drop, positions[i] - passed);
            passed = positions[i] + 1;
            keep_item(key, before[positions[i]], after[i], edits);
        }
        edits.add(ListAction::drop, before.size() - passed);
        edits.finish();
    }

    static void append_item(std::uint64_t child, std::string& out) { append_varint(out, child); }

    static void append_item(const CapturedRelation& relation, std::string& out) {
        append_varint(out, relation.from);
        append_varint(out, relation.to);
        out += relation.packed;
    }

    static void keep_item(std::uint64_t /*parent*/, std::uint64_t /*before*/, std::uint64_t /*after*/,
                          ListEditWriter& edits) {
        edits.add(ListAction::keep);
    }

    void keep_item(std::uint64_t type, const CapturedRelation& before, const CapturedRelation& after,
                   ListEditWriter& edits) const {
        if (before.packed == after.packed) {
            edits.add(ListAction::keep);
        } else {
            append_patch(schema_->relations[static_cast<std::size_t>(type)], before.packed, after.packed,
                         edits.add(ListAction::patch));
        }
    }

    const DeltaSchema* schema_;  ///< Null if both states are empty.
    std::string out_;
    std::string changes_;
};

}  // namespace
}  // namespace detail

std::string encode_delta(const Capture& from, const Capture& to) {
    const detail::CapturedState nothing;
    const detail::CapturedState& before = from.state_ ? *from.state_ : nothing;
    const detail::CapturedState& after = to.state_ ? *to.state_ : nothing;
    if (before.schema && after.schema && before.schema->fingerprint != after.schema->fingerprint) {
        detail::stop({"encode_delta: the captures were made with different schemas.\nTake both from one Replicator."});
    }
    return detail::DeltaWriter{(after.schema ? after : before).schema.get()}.write(before, after);
}

}  // namespace kitloft
