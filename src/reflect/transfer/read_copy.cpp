#include <algorithm>
#include <climits>
#include <deque>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <kitloft/reflect/copies.hpp>

#include "ecs/world_access.hpp"
#include "json/parse.hpp"
#include "reflect/out_of_memory.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "reflect/transfer/archetype_estimate.hpp"
#include "reflect/transfer/copy_format.hpp"
#include "reflect/transfer/untrusted_input.hpp"
#include "reflect/transfer/world_edit.hpp"
#include "reflect/value_error.hpp"

namespace kitloft {
namespace detail {
namespace {

std::string_view take_copy_line(std::string_view& text) noexcept {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

/// 0 if the member is missing, or is not a whole number from 1 that fits.
int version_member(const Node& object, std::string_view key) noexcept {
    const Node* number = object.member(key);
    const bool fits =
        number != nullptr && number->kind == Node::Kind::integer && number->integer > 0 && number->integer <= INT_MAX;
    return fits ? static_cast<int>(number->integer) : 0;
}

/// Checks the first line and the checksum in the last, and returns the lines between.
Result<std::string_view> open_copy(std::string_view text) {
    constexpr std::size_t longest_first_line = 4096;
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    const std::string_view first_line = take_copy_line(text);
    Node first;
    const bool parsed = first_line.size() <= longest_first_line && parse_json(first_line, first);
    const Node* kind = parsed ? first.member("kitloft") : nullptr;
    const int format = parsed ? version_member(first, "format") : 0;
    if (kind == nullptr || kind->kind != Node::Kind::text || kind->text != copy_kind || format == 0) {
        return Error{"this is not a copy of entities, or its first line is damaged. Pass what encode_entities wrote."};
    }
    if (format > copy_format) {
        return Error{"it has format " + std::to_string(format) + ", and this game reads up to " +
                         std::to_string(copy_format) + ". Open it with a newer release of the game.",
                     ErrorCode::unsupported};
    }
    const std::string_view last_line = text.substr(text.rfind('\n') + 1);
    const std::string_view body = text.substr(0, text.size() - last_line.size());
    if (last_line == unchecked_last_line) return body;
    LineChecksum checksum;
    checksum.add(first_line);
    for (std::string_view rest = body; !rest.empty();) checksum.add(take_copy_line(rest));
    if (checksum.last_line() == last_line) return body;
    return Error{
        "it is cut short or damaged: its last line is not its checksum. Copy the entities again or, if you have "
        "edited it yourself, make its last line " +
        std::string{unchecked_last_line} + "."};
}

class CopyReader {
public:
    CopyReader(const SchemaState& schema, const HandleLoader& loader, const DecodeEntitiesOptions& options)
        : schema_(schema),
          options_(options),
          budget_(options.limit_memory_bytes),
          reading_(reading_within(budget_, loader)) {}
    CopyReader(const CopyReader&) = delete;
    CopyReader& operator=(const CopyReader&) = delete;

    Result<void> read(std::string_view contents) {
        if (contents.size() > options_.limit_bytes) {
            return over_input_limit("its size in bytes", options_.limit_bytes, "limit_bytes");
        }
        const Result<std::string_view> body = open_copy(contents);
        if (!body) return body.error();
        int line_number = 1;
        for (std::string_view rest = *body; !rest.empty();) {
            if (line_number < INT_MAX) ++line_number;
            if (read_line(take_copy_line(rest))) continue;
            error_.line = line_number;
            return error_;
        }
        if (!check_for_cycles()) return error_;
        ArchetypeEstimate archetypes;
        for (WorldEdit::Addition& addition : edit_.additions) {
            addition.sort();
            if (Result<void> spent = archetypes.spend({}, {}, addition.components, budget_); !spent) return spent;
        }
        run_cloned_hooks();
        return {};
    }

    DecodedEntities spawn_into(World& world) {
        for (std::size_t i = 0; i < decoded_.originals.size(); ++i) decoded_.entities.push_back(world.spawn());
        apply_edit(world, edit_, [this](Entity original) {
            const auto found = members_.find(original);
            if (found != members_.end()) return decoded_.entities[found->second.index];
            return options_.outside ? options_.outside(original) : Entity{};
        });
        return std::move(decoded_);
    }

private:
    struct Member {
        std::size_t index = 0;
        Entity parent{};
    };

    /// The component or relation whose rows are being read. With no description, they are ignored.
    struct Section {
        bool is_relation = false;
        const Description* description = nullptr;
        int version = 0;  ///< 0 before the first section.
        std::span<const CellMaker> defaults{};
        std::set<std::pair<Entity, Entity>> rows{};
    };

    bool check(const Result<void>& result) {
        if (!result) error_ = result.error();
        return result;
    }

    bool damaged(const std::string& how) {
        return check(Error{"it is damaged: " + how + ". Copy the entities again."});
    }

    bool spend(std::uint64_t value_bytes) { return check(budget_.spend(DecodingBudget::record_bytes + value_bytes)); }

    bool read_line(std::string_view text) {
        const JsonOptions json{.max_depth = max_value_depth + 3,
                               .limit_bytes = std::min(options_.limit_memory_bytes, JsonOptions{}.limit_bytes),
                               .holds_data = [](std::span<const OpenContainer> path) { return path.size() > 1; }};
        if (!check(budget_.spend(text.size())) || !check(parse_json(text, line_, json))) return false;
        if (line_.kind == Node::Kind::array) return read_row();
        if (const Node* ids = line_.member("entities")) return read_entities(*ids);
        if (const Node* ids = line_.member("disabled")) return read_disabled(*ids);
        if (const Node* parent = line_.member("parent")) return read_family(*parent);
        if (const Node* name = line_.member("component")) return begin_section(*name, false);
        if (const Node* name = line_.member("relation")) return begin_section(*name, true);
        return damaged("expected a row or the start of a section, but found " + line_.summary());
    }

    /// Fails and returns `Entity{}` if it is no id.
    Entity any_id(const Node& from) {
        const Entity id = from.kind == Node::Kind::text ? parse_entity(from.text) : Entity{};
        return id || damaged(R"(expected an entity such as "41v2", but found )" + from.summary()) ? id : Entity{};
    }

    /// The same for one that has been listed.
    Entity member_id(const Node& from) {
        const Entity id = any_id(from);
        return !id || members_.contains(id) || damaged("no earlier line lists entity " + to_string(id)) ? id : Entity{};
    }

    /// Calls `read_one` for each element until it fails.
    template <class ReadOne>
    bool read_list(const Node* list, const ReadOne& read_one) {
        if (list == nullptr || list->kind != Node::Kind::array) return damaged("a line lacks its list");
        bool fine = true;
        const Result<void> parsed = for_each_element(*list, [&](const Node& element) {
            fine = read_one(element);
            return fine;
        });
        return check(parsed) && fine;
    }

    bool read_entities(const Node& ids) {
        if (ids.size() > options_.limit_entities - members_.size()) {
            return check(over_input_limit("its entities", options_.limit_entities, "limit_entities"));
        }
        return read_list(&ids, [this](const Node& element) {
            const Entity id = any_id(element);
            if (!id || !spend(0)) return false;
            if (!members_.emplace(id, Member{members_.size()}).second) {
                return damaged("entity " + to_string(id) + " is listed twice");
            }
            decoded_.originals.push_back(id);
            edit_.additions.push_back({id});
            return true;
        });
    }

    bool read_disabled(const Node& ids) {
        return read_list(&ids, [this](const Node& element) {
            const Entity id = member_id(element);
            if (id) edit_.disabled.push_back(id);
            return id && check(budget_.spend(sizeof id));
        });
    }

    bool read_family(const Node& parent_id) {
        const Entity parent = any_id(parent_id);
        if (!parent || !spend(0)) return false;
        WorldEdit::Family& family = edit_.families.emplace_back(WorldEdit::Family{parent});
        return read_list(line_.member("children"), [&](const Node& element) {
            const Entity child = member_id(element);
            if (!child || !spend(0)) return false;
            family.children.push_back({child});
            return !std::exchange(members_[child].parent, parent) ||
                   damaged("entity " + to_string(child) + " is a child twice");
        });
    }

    bool check_for_cycles() {
        const auto parent_of = [this](Entity id) {
            const auto found = members_.find(id);
            return found != members_.end() ? found->second.parent : Entity{};
        };
        ParentCycles<Entity> cycles;
        for (const WorldEdit::Family& family : edit_.families) {
            if (cycles.found_above(family.parent, parent_of)) {
                return damaged("the ancestors of entity " + to_string(family.parent) + " form a cycle");
            }
        }
        return true;
    }

    /// As in a clone, a scene's instance must not claim the original's parts, whatever `outside` maps them to.
    void run_cloned_hooks() {
        const Twins members{this, [](const void* reader, Entity id) {
                                return static_cast<const CopyReader*>(reader)->members_.contains(id) ? id : Entity{};
                            }};
        for (WorldEdit::Addition& addition : edit_.additions) {
            for (WorldEdit::NewComponent& component : addition.components) component.loose.run_cloned_hook(members);
        }
    }

    bool begin_section(const Node& name, bool is_relation) {
        section_ = {.is_relation = is_relation, .version = version_member(line_, "version")};
        if (name.kind != Node::Kind::text || section_.version == 0) {
            return damaged("a component or relation lacks its name or version");
        }
        const Description* description = (is_relation ? schema_.relations : schema_.components).find_saved(name.text);
        if (description == nullptr) decoded_.unknown_types.push_back(name.text);
        if (description == nullptr || schema_.skipped.contains(description->type())) return spend(0);
        if (!declared_.insert(description).second) {
            return damaged("it has " + std::string{description->name()} + " twice, perhaps under two names");
        }
        section_.description = description;
        return choose_defaults();
    }

    /// An entity that lacks what "needs" lists had it removed on purpose. Whatever else is required now is added.
    bool choose_defaults() {
        std::vector<CellMaker>& defaults = defaults_.emplace_back(SchemaAccess::type(*section_.description).required);
        const auto drop = [&](const Node& name) {
            const Description* listed =
                name.kind == Node::Kind::text ? schema_.components.find_saved(name.text) : nullptr;
            if (listed == nullptr || schema_.skipped.contains(listed->type())) return true;
            std::erase_if(defaults,
                          [listed](const CellMaker& need) { return TypeId{*need.type->info} == listed->type(); });
            return true;
        };
        const Node* needs = line_.member("needs");
        if (needs != nullptr && !read_list(needs, drop)) return false;
        section_.defaults = defaults;
        return true;
    }

    bool read_row() {
        const std::size_t ids = section_.is_relation ? 2 : 1;
        if (section_.version == 0 || line_.children.size() != ids + 1) {
            return damaged(line_.summary() + " is not a row of the component or relation above it");
        }
        const Entity entity = member_id(line_.children[0]);
        const Entity target = entity && section_.is_relation ? any_id(line_.children[1]) : Entity{};
        if (!entity || (section_.is_relation && !target)) return false;
        if (section_.description == nullptr || read_value(entity, target, line_.children[ids])) return true;
        error_.message.insert(0, "entity " + to_string(entity) + ": ");
        return false;
    }

    bool read_value(Entity entity, Entity target, const Node& from) {
        const Description& description = *section_.description;
        const DescribedType& type = SchemaAccess::type(description);
        if (!section_.rows.emplace(entity, type.cell.type->one_target ? Entity{} : target).second) {
            return damaged("it has more than one " + std::string{description.name()});
        }
        if (!spend(type.value->size_bytes + default_bytes(section_.defaults))) return false;
        ValueRef value;
        if (section_.is_relation) {
            edit_.relations.push_back({{&description, entity, target}, description.make()});
            value = edit_.relations.back().value.edit();
        } else {
            std::vector<WorldEdit::NewComponent>& components = edit_.additions[members_[entity].index].components;
            components.push_back({&description, LooseComponent{type.cell}, section_.defaults});
            value = components.back().value();
        }
        return check(read_json(from, description, section_.version, value, reading_));
    }

    const SchemaState& schema_;
    const DecodeEntitiesOptions& options_;
    DecodingBudget budget_;
    JsonReading reading_;
    Node line_;
    Error error_;

    std::map<Entity, Member> members_;  ///< Not hashed, since the input chooses the keys.
    std::set<const Description*> declared_;
    std::deque<std::vector<CellMaker>> defaults_;
    Section section_;
    WorldEdit edit_;
    DecodedEntities decoded_;
};

}  // namespace
}  // namespace detail

Result<DecodedEntities> decode_entities(World& world, const Schema& schema, Assets& assets, std::string_view contents,
                                        const DecodeEntitiesOptions& options, std::source_location where) {
    detail::expect_no_loop(world, "decode_entities");
    const detail::HandleLoader loader{.assets = &assets, .where = where};
    detail::CopyReader reader{*detail::SchemaAccess::state(schema), loader, options};
    const Result<void> read = detail::unless_out_of_memory([&] { return reader.read(contents); });
    if (read) return reader.spawn_into(world);
    const int line = read.error().line;
    return detail::printable_error(read.error(),
                                   line != 0 ? "copied entities, line " + std::to_string(line) : "copied entities");
}

}  // namespace kitloft
