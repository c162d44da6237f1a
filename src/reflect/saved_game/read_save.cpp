#include "reflect/saved_game/read_save.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <optional>
#include <span>
#include <unordered_set>

#include "ecs/disabled.hpp"
#include "json/parse.hpp"
#include "json/print.hpp"
#include "reflect/json_values.hpp"
#include "reflect/saved_game/unknown_relations.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t shortest_id_bytes = 6;  ///< `"1v1"` and what follows it.

std::string_view take_line(std::string_view& text) noexcept {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

std::optional<std::uint32_t> count_in(const Node& object, std::string_view key, std::uint64_t most) noexcept {
    const Node* count = object.member(key);
    if (count == nullptr || count->kind != Node::Kind::integer || count->integer < 0) return std::nullopt;
    if (std::cmp_greater(count->integer, std::min<std::uint64_t>(most, INT_MAX))) return std::nullopt;
    return static_cast<std::uint32_t>(count->integer);
}

/// Parses the first line into `first`, verifies the checksum in the last, and returns the lines between.
Result<std::string_view> open_save(std::string_view text, Node& first) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        return Error{"the file is UTF-16, but a saved game is UTF-8. Save it again as that."};
    }
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (text.empty()) return Error{"the file is empty. Load an earlier save."};
    const Error cut_short{"the save is cut short or damaged: its last line is missing. Load an earlier save."};

    constexpr std::size_t longest_first_line = 4096;
    const std::string_view first_line = take_line(text);
    const bool parsed = first_line.size() <= longest_first_line && parse_json(first_line, first);
    const Node* kind = parsed ? first.member("kitloft") : nullptr;
    if (kind == nullptr || kind->kind != Node::Kind::text || kind->text != save_kind) {
        if (text.empty() && std::string_view{R"({"kitloft")"}.starts_with(first_line.substr(0, 10))) return cut_short;
        return Error{"this is not a saved game, or its first line is damaged.", ErrorCode::bad_data, 1};
    }
    if (const std::uint32_t format = count_in(first, "format", INT_MAX).value_or(0); format > save_format) {
        return Error{"the save has format " + std::to_string(format) + ", and this game reads up to " +
                         std::to_string(save_format) + ". Open it with a newer release of the game.",
                     ErrorCode::unsupported, 1};
    } else if (format == 0) {
        return Error{"the save is damaged: it has no format number.", ErrorCode::bad_data, 1};
    }

    const std::string_view last_line = text.substr(text.rfind('\n') + 1);
    const std::string_view body = text.substr(0, text.size() - last_line.size());
    if (last_line == unchecked_last_line) return body;
    if (!last_line.starts_with(R"({"end":)") || !last_line.ends_with('}')) return cut_short;
    LineChecksum checksum;
    checksum.add(first_line);
    for (std::string_view rest = body; !rest.empty();) checksum.add(take_line(rest));
    if (checksum.last_line() == last_line) return body;
    return Error{
        "the save is damaged: it does not match its checksum. Load an earlier save.\n"
        "If you have edited it yourself, make its last line " +
        std::string{unchecked_last_line} + "."};
}

/// A component, resource or relation that a section names. With neither `description` nor `unknown`, it is ignored.
struct Heading {
    const Description* description = nullptr;
    std::shared_ptr<const UnknownType> unknown{};
    int version = 1;
    std::vector<CellMaker> unsaved_needs{};
    WorldBuilder::ColumnId column{};       ///< Where a component's values go, if it has a description.
    WorldBuilder::RelationId relations{};  ///< The same for a relation.
};

struct RelationSection {
    Heading heading;
    std::string_view from_first_row;
    int line = 0;
    std::uint32_t rows = 0;
};

/// Whether an array is inside a row's or a resource's value.
bool is_in_saved_value(std::span<const OpenContainer> path) {
    return path.size() > 1 && (path[0].node->kind == Node::Kind::array || path[1].node->name == "value");
}

std::string compact(const Node& value) {
    std::string text;
    print_json(value, text, JsonLayout::compact);
    return text;
}

class SaveReader {
public:
    SaveReader(const SchemaState& schema, const HandleLoader& loader, bool keep_unknown, DecodedSave& into)
        : schema_(schema), keep_unknown_(keep_unknown), into_(into) {
        reading_.asset = [&loader](const AssetRequest& asked) {
            return asked.handle_type->load(loader, asked.path, asked.options);
        };
    }

    Result<void> read(std::string_view contents) {
        const Result<std::string_view> body = open_save(contents, line_);
        if (!body) return body.error();
        rest_ = *body;
        is_first_format_ = count_in(line_, "format", INT_MAX) == std::uint32_t{first_save_format};
        if (read_sections()) return {};
        error_.line = line_number_;
        return error_;
    }

private:
    bool fail(Error error) {
        error_ = std::move(error);
        return false;
    }

    bool damaged(const std::string& how) { return fail({"the save is damaged: " + how + "."}); }

    bool begin_line() {
        if (line_number_ < INT_MAX) ++line_number_;
        return !rest_.empty() || damaged("it ends before the last row of a section");
    }

    bool next_line() {
        if (!begin_line()) return false;
        const Result<void> parsed = parse_json(take_line(rest_), line_, {.holds_data = is_in_saved_value});
        return parsed || fail(parsed.error());
    }

    bool read_sections() {
        // Every slot's id appears in the file, so its size bounds the memory that is reserved for them.
        const std::optional<std::uint32_t> slots = count_in(line_, "slots", rest_.size() / shortest_id_bytes);
        if (!slots) return damaged("it cannot hold as many slots as it says");
        slots_ = *slots;
        entities_ = &into_.entities.emplace(slots_);
        while (!rest_.empty()) {
            if (!next_line() || !read_section()) return false;
        }
        if (const std::size_t missing = entities_->missing_slots(); missing != 0) {
            return damaged(std::to_string(missing) + " slots are neither in a table nor free");
        }
        gather_unknown();
        return read_relations();
    }

    bool read_section() {
        if (const Node* name = line_.member("component")) return declare_component(*name);
        if (const Node* names = line_.member("table")) return read_table(*names);
        if (const Node* name = line_.member("set")) return read_set(*name);
        if (const Node* ids = line_.member("free")) return read_free(*ids);
        if (const Node* parent = line_.member("parent")) return read_children(*parent);
        if (const Node* name = line_.member("resource")) return read_resource(*name);
        if (const Node* ids = line_.member("disabled")) return expect_second_format() && read_disabled(*ids);
        if (const Node* name = line_.member("relation")) return expect_second_format() && note_relations(*name);
        return damaged("expected the start of a section, but found " + line_.summary());
    }

    bool expect_second_format() {
        return !is_first_format_ ||
               fail({R"(format 1 has no relations or disabled entities. Give the first line "format":2.)"});
    }

    static Entity id_in(const Node& from) noexcept {
        return from.kind == Node::Kind::text ? parse_entity(from.text) : Entity{};
    }

    bool bad_id(const Node& id) { return damaged(id.summary() + " is not an id of this save, or is given twice"); }

    /// Adds the entity to the current archetype and returns it, or fails and returns `Entity{}`.
    Entity new_entity(const Node& from) {
        const Entity id = id_in(from);
        return entities_->add_entity(id) || bad_id(from) ? id : Entity{};
    }

    /// Returns an entity that was added before, or fails and returns `Entity{}`.
    Entity earlier_entity(const Node& from) {
        const Entity id = id_in(from);
        if (entities_->has_entity(id)) return id;
        damaged(from.summary() + " is not an entity of an earlier table");
        return {};
    }

    /// Reads the name and version of the line's component, resource or relation.
    bool read_heading(const Node& name, const DescriptionList& known, Heading& into) {
        into.version = static_cast<int>(count_in(line_, "version", INT_MAX).value_or(0));
        if (name.kind != Node::Kind::text || into.version == 0) {
            return damaged("a component, resource or relation lacks its name or version");
        }
        into.description = known.find_saved(name.text);
        if (into.description == nullptr && keep_unknown_) {
            into.unknown = std::make_shared<const UnknownType>(UnknownType{name.text, compact(line_)});
        }
        return true;
    }

    bool declare_component(const Node& name) {
        Heading heading;
        if (!read_heading(name, schema_.components, heading)) return false;
        if (heading.description != nullptr && is_skipped(heading.description->type())) heading.description = nullptr;
        if (heading.description != nullptr) heading.unsaved_needs = unsaved_needs(*heading.description);
        declared_[name.text] = std::move(heading);
        return true;
    }

    bool find_declared(const Node& name, Heading& into) {
        const auto found = name.kind == Node::Kind::text ? declared_.find(name.text) : declared_.end();
        if (found == declared_.end()) return damaged(name.summary() + " names no component of an earlier line");
        into = found->second;
        return true;
    }

    [[nodiscard]] bool is_skipped(TypeId type) const { return schema_.skipped.contains(type); }

    /// The components that the line's component requires now, apart from those that its "needs" lists. An entity that
    /// lacks a listed one had it removed on purpose, so it is not given one.
    [[nodiscard]] std::vector<CellMaker> unsaved_needs(const Description& description) const {
        std::vector<CellMaker> needs = SchemaAccess::type(description).required;
        const Node* listed = line_.member("needs");
        if (listed == nullptr) return needs;
        for (const Node& name : listed->children) {
            const Description* saved =
                name.kind == Node::Kind::text ? schema_.components.find_saved(name.text) : nullptr;
            if (saved == nullptr || is_skipped(saved->type())) continue;
            std::erase_if(needs, [saved](const CellMaker& need) { return TypeId{*need.type->info} == saved->type(); });
        }
        return needs;
    }

    std::optional<std::uint32_t> row_count(std::size_t headings) {
        const std::optional<std::uint32_t> rows =
            count_in(line_, "rows", rest_.size() / (shortest_id_bytes + 2 * headings));
        if (!rows) damaged("a section has more rows than the rest of the file can hold");
        return rows;
    }

    bool read_table(const Node& listed) {
        if (listed.kind != Node::Kind::array) return damaged("a table's components are not a list");
        const std::optional<std::uint32_t> rows = row_count(listed.children.size());
        if (!rows) return false;
        std::vector<Heading> headings(listed.children.size());
        std::unordered_set<TypeId> present;
        for (std::size_t i = 0; i < headings.size(); ++i) {
            if (!find_declared(listed.children[i], headings[i])) return false;
            const Description* description = headings[i].description;
            if (description != nullptr && !present.insert(description->type()).second) {
                return damaged("a table has " + std::string{description->name()} + " twice, perhaps under two names");
            }
        }
        // Format 1 has it too, on the empty archetypes that once held disabled entities.
        const Node* enabled = line_.member("enabled");
        if (enabled != nullptr && enabled->kind != Node::Kind::boolean) {
            return damaged(R"(a table's "enabled" is )" + enabled->summary() + ", not true or false");
        }
        const bool disabled = enabled != nullptr && enabled->integer == 0;
        entities_->begin_archetype(*rows);
        for (Heading& heading : headings) {
            if (heading.description == nullptr) continue;
            heading.column = entities_->add_archetype_column(SchemaAccess::type(*heading.description).cell, *rows);
        }
        if (!read_rows(headings, *rows, true)) return false;
        if (disabled) entities_->add_defaults_to_archetype(cell_maker<Dormant>());
        for (const Heading& heading : headings) {
            for (const CellMaker& need : heading.unsaved_needs) {
                if (present.insert(TypeId{*need.type->info}).second) entities_->add_defaults_to_archetype(need);
            }
        }
        return true;
    }

    bool read_set(const Node& name) {
        Heading heading;
        const std::optional<std::uint32_t> rows = row_count(1);
        if (!rows || !find_declared(name, heading)) return false;
        if (heading.description != nullptr) {
            heading.column = entities_->add_scattered_column(SchemaAccess::type(*heading.description).cell, *rows);
        }
        if (!read_rows({&heading, 1}, *rows, false)) return false;
        for (const CellMaker& need : heading.unsaved_needs) entities_->add_defaults_beside(heading.column, need);
        return true;
    }

    bool read_rows(std::span<const Heading> headings, std::size_t rows, bool new_entities) {
        for (std::size_t row = 0; row < rows; ++row) {
            if (!next_line()) return false;
            if (line_.kind != Node::Kind::array || line_.children.size() != headings.size() + 1) {
                return damaged("expected an id and " + std::to_string(headings.size()) + " values, but found " +
                               line_.summary());
            }
            const Node& id = line_.children[0];
            const Entity entity = new_entities ? new_entity(id) : earlier_entity(id);
            if (!entity) return false;
            for (std::size_t i = 0; i < headings.size(); ++i) {
                if (read_component(headings[i], line_.children[i + 1], entity.index())) continue;
                error_.message.insert(0, "entity " + id.text + ": ");
                return false;
            }
        }
        return true;
    }

    bool read_value(const Heading& heading, const Node& from, ValueRef into) {
        const Result<void> filled = read_json(from, *heading.description, heading.version, into, reading_);
        return filled || fail(filled.error());
    }

    bool read_component(const Heading& heading, const Node& from, std::uint32_t slot) {
        if (heading.unknown) {
            unknown_.resize(std::size_t{slots_} + 1);
            unknown_[slot].values.push_back({heading.unknown, compact(from)});
        }
        if (heading.description == nullptr) return true;
        const DescribedType& type = SchemaAccess::type(*heading.description);
        return read_value(heading, from, ValueAccess::refer(*type.value, entities_->add_value(heading.column, slot)));
    }

    void gather_unknown() {
        if (unknown_.empty()) return;
        const auto rows = std::ranges::count_if(unknown_, [](const UnknownValues& of) { return !of.values.empty(); });
        const auto column =
            entities_->add_scattered_column(cell_maker<UnknownValues>(), static_cast<std::size_t>(rows));
        for (std::uint32_t slot = 0; slot < unknown_.size(); ++slot) {
            if (unknown_[slot].values.empty()) continue;
            *static_cast<UnknownValues*>(entities_->add_value(column, slot)) = std::move(unknown_[slot]);
        }
    }

    bool read_free(const Node& ids) {
        if (ids.kind != Node::Kind::array) return damaged("the free slots are not a list");
        for (const Node& id : ids.children) {
            if (!entities_->add_free_id(id_in(id))) return bad_id(id);
        }
        return true;
    }

    bool read_children(const Node& parent_id) {
        const Node* children = line_.member("children");
        if (children == nullptr || children->kind != Node::Kind::array)
            return damaged("a parent has no list of children");
        const Entity parent = earlier_entity(parent_id);
        if (!parent) return false;
        for (const Node& id : children->children) {
            const Entity child = earlier_entity(id);
            if (!child) return false;
            if (!entities_->add_child(parent, child)) {
                return damaged("entity " + id.text + " has two parents, or is its own ancestor");
            }
        }
        return true;
    }

    bool read_disabled(const Node& ids) {
        if (ids.kind != Node::Kind::array) return damaged("the disabled entities are not a list");
        const auto column = entities_->add_scattered_column(cell_maker<Disabled>(), ids.children.size());
        for (const Node& id : ids.children) {
            const Entity entity = earlier_entity(id);
            if (!entity) return false;
            static_cast<void>(entities_->add_value(column, entity.index()));
        }
        return true;
    }

    /// Steps over the rows, which `read_relations` comes back to.
    bool note_relations(const Node& name) {
        Heading heading;
        const std::optional<std::uint32_t> rows = row_count(2);
        if (!rows || !read_heading(name, schema_.relations, heading)) return false;
        if (heading.description != nullptr && is_skipped(heading.description->type())) heading.description = nullptr;
        if (heading.unknown) {
            const std::string opening =
                R"({"relation":)" + compact(name) + R"(,"version":)" + std::to_string(heading.version);
            heading.unknown = std::make_shared<const UnknownType>(UnknownType{name.text, opening});
        }
        relation_sections_.push_back({std::move(heading), rest_, line_number_, *rows});
        for (std::uint32_t row = 0; row < *rows; ++row) {
            if (!begin_line()) return false;
            take_line(rest_);
        }
        return true;
    }

    /// Last, since a type may have several sections, and the builder must know its number of rows.
    bool read_relations() {
        std::map<const Description*, std::size_t> rows_of;
        for (const RelationSection& section : relation_sections_) rows_of[section.heading.description] += section.rows;
        std::map<const Description*, WorldBuilder::RelationId> added;
        for (RelationSection& section : relation_sections_) {
            if (const Description* description = section.heading.description) {
                const auto [type, is_new] = added.try_emplace(description);
                const CellMaker& maker = SchemaAccess::type(*description).cell;
                if (is_new) type->second = entities_->add_relation_type(maker, rows_of[description]);
                section.heading.relations = type->second;
            }
            rest_ = section.from_first_row;
            line_number_ = section.line;
            for (std::uint32_t row = 0; row < section.rows; ++row) {
                if (!next_line() || !read_relation_row(section.heading)) return false;
            }
        }
        std::move(unknown_relations_).move_into(*entities_);
        return true;
    }

    bool read_relation_row(const Heading& heading) {
        if (line_.kind != Node::Kind::array || line_.children.size() != 3) {
            return damaged("expected two ids and a value, but found " + line_.summary());
        }
        const Entity from = earlier_entity(line_.children[0]);
        const Entity to = from ? earlier_entity(line_.children[1]) : Entity{};
        if (!to) return false;
        if (heading.unknown) unknown_relations_.add(from, to, {heading.unknown, compact(line_.children[2])});
        if (heading.description == nullptr) return true;

        const DescribedType& type = SchemaAccess::type(*heading.description);
        void* const value = entities_->add_relation(heading.relations, from, to);
        if (value == nullptr) {
            const std::string name{heading.description->name()};
            if (!type.cell.type->one_target) {
                return damaged("entity " + to_string(from) + " has " + name + " to " + to_string(to) + " twice");
            }
            return fail({"entity " + to_string(from) + " has a second " + name +
                         ", which allows one target. If it once allowed many, describe it under a new name."});
        }
        if (read_value(heading, line_.children[2], ValueAccess::refer(*type.value, value))) return true;
        error_.message.insert(0, "entity " + to_string(from) + " to " + to_string(to) + ": ");
        return false;
    }

    bool read_resource(const Node& name) {
        Heading heading;
        if (!read_heading(name, schema_.resources, heading)) return false;
        const Node* from = line_.member("value");
        if (heading.unknown) into_.unknown_resources.values.push_back({heading.unknown, {}});
        if (heading.description == nullptr) return true;
        if (std::ranges::any_of(into_.resources,
                                [&](const auto& other) { return other.first == heading.description; })) {
            return damaged("it has the resource " + std::string{heading.description->name()} + " twice");
        }
        OwnedValue& value = into_.resources.emplace_back(heading.description, OwnedValue{}).second;
        if (from == nullptr) return true;
        value = heading.description->make();
        return read_value(heading, *from, value.edit());
    }

    const SchemaState& schema_;
    bool keep_unknown_;
    DecodedSave& into_;
    WorldBuilder* entities_ = nullptr;
    std::uint32_t slots_ = 0;
    bool is_first_format_ = false;
    JsonReading reading_;

    std::string_view rest_;
    Node line_;
    int line_number_ = 1;
    Error error_;

    std::map<std::string, Heading> declared_;
    std::vector<UnknownValues> unknown_;  ///< By slot, once there is any.
    std::vector<RelationSection> relation_sections_;
    UnknownRelationGatherer unknown_relations_;
};

}  // namespace

Result<void> read_save(std::string_view contents, const SchemaState& schema, const HandleLoader& loader,
                       bool keep_unknown, DecodedSave& into) {
    return SaveReader{schema, loader, keep_unknown, into}.read(contents);
}

}  // namespace kitloft::detail
