#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>
#include <vector>

#include <kitloft/reflect/saved_game.hpp>

#include "core/files.hpp"
#include "ecs/disabled.hpp"
#include "ecs/world_access.hpp"
#include "json/print.hpp"
#include "reflect/json_values.hpp"
#include "reflect/out_of_memory.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "reflect/saved_game/unknown_relations.hpp"
#include "reflect/schema_state.hpp"

namespace kitloft {
namespace detail {
namespace {

constexpr std::size_t ids_per_line = 1000;
constexpr std::size_t bytes_per_write = std::size_t{1} << 18U;

void append_name(std::string& out, std::string_view name) {
    print_json_text(name, out);
}

void append_name(std::string& out, const Description& description) {
    append_name(out, SchemaAccess::type(description).saved_name);
}

/// One saved component of an archetype or a sparse set.
struct SavedColumn {
    ValueArray values;
    const Description* description = nullptr;
};

const std::string& saved_name_of(const SavedColumn& column) noexcept {
    return SchemaAccess::type(*column.description).saved_name;
}

bool is_table_of_disabled(std::span<const ValueArray> columns) {
    return std::ranges::find(columns, type_id<Dormant>(), &ValueArray::type) != columns.end();
}

class WorldWriter {
public:
    /// With no file, all of the text is kept for `take_text`.
    WorldWriter(const World& world, const Schema& schema, const SaveWorldOptions& options, AtomicFile* file)
        : world_(world), schema_(*SchemaAccess::state(schema)), options_(options), file_(file) {
        writing_.drain = [this]() -> bool {
            checksum_.add_part(std::string_view{out_}.substr(line_start_));
            flush(bytes_per_write);
            return result_;
        };
    }
    WorldWriter(const WorldWriter&) = delete;
    WorldWriter& operator=(const WorldWriter&) = delete;

    Result<void> write() {
        if (world_.in_loop()) expect_no_loop(world_, "save_world");
        check_descriptions();
        find_relations();
        find_disabled();
        const bool plain = relations_.empty() && unknown_relations_.empty() && disabled_.empty();
        out_ = R"({"kitloft":)";
        append_name(out_, save_kind);
        out_.append(R"(,"format":)").append(std::to_string(plain ? first_save_format : save_format));
        out_.append(R"(,"slots":)").append(std::to_string(slot_count(world_))) += '}';
        end_line();
        write_tables();
        write_sets();
        write_unknown_components();
        write_free_slots();
        write_hierarchy();
        write_disabled();
        write_unknown_relations();
        write_relations();
        write_resources();
        for (const auto& check : schema_.before_commit) {
            if (const Result<void> whole = check(world_); !whole) fail(whole.error());
        }
        // With no newline after it, so that a file which lacks even one byte is seen to be cut.
        out_ += checksum_.last_line();
        flush(0);
        return result_;
    }

    [[nodiscard]] std::string take_text() noexcept { return std::move(out_); }

private:
    using Slots = std::span<const std::uint32_t>;

    void fail(Error error) {
        if (result_) result_ = std::move(error);
    }

    void check_fields_described(const Description& description) {
        if (const Result<void> described = expect_described(description); !described) fail(described.error());
    }

    /// Even a struct in a list that is still empty is refused, so that the first save finds the mistake.
    void check_descriptions() {
        for (const ComponentType* stored : component_types_in_use(world_)) {
            const TypeId type{*stored->info};
            if (const Description* description = saved_as(type)) {
                check_fields_described(*description);
            } else if (type != type_id<Disabled>() && type != type_id<Dormant>() && !may_leave_out(*stored)) {
                fail(undescribed_type(*stored, "component"));
            }
        }
    }

    void find_relations() {
        for (const ComponentType* stored : relation_types_in_use(world_)) {
            const TypeId type{*stored->info};
            const Description* description = schema_.skipped.contains(type) ? nullptr : schema_.relations.find(type);
            if (description != nullptr) {
                check_fields_described(*description);
                relations_.emplace(SchemaAccess::type(*description).saved_name, description);
            } else if (!may_leave_out(*stored)) {
                fail(undescribed_type(*stored, "relation"));
            }
        }
        unknown_relations_ = unknown_relations_to_save(world_, schema_);
    }

    void find_disabled() {
        for_each_sparse_set(world_, [this](Slots slots, std::span<const ValueArray> values) {
            if (values.front().type() == type_id<Disabled>()) disabled_ = slots;
        });
    }

    [[nodiscard]] bool may_leave_out(const ComponentType& type) const {
        return options_.skip_undescribed || schema_.skipped.contains(TypeId{*type.info}) || type.skipped;
    }

    /// `kind` is also the name of the call that describes it.
    static Error undescribed_type(const ComponentType& type, const std::string& kind) {
        const std::string name{type.info->name};
        const std::string advice = type.snapshot_refusal != nullptr
                                       ? std::string{"What snapshots leave out, saves do too. "} + type.snapshot_refusal
                                       : "Call " + kind + "<" + name + ">(name) on the schema to save it, or skip<" +
                                             name + ">() to leave it out.";
        return {"the " + kind + " " + name + " is not described.\n" + advice, ErrorCode::unsupported};
    }

    [[nodiscard]] const Description* saved_as(TypeId type) const {
        return schema_.skipped.contains(type) ? nullptr : schema_.components.find(type);
    }

    /// Checks the limit, and writes the buffered text to the file once there is at least `least_bytes` of it.
    void flush(std::size_t least_bytes) {
        if (flushed_bytes_ + out_.size() > options_.limit_bytes) fail(save_too_large(options_.limit_bytes));
        if (file_ != nullptr && result_ && out_.size() >= least_bytes) {
            result_ = file_->write(out_);
            flushed_bytes_ += out_.size();
            out_.clear();
        }
        if (!result_) out_.clear();
        line_start_ = out_.size();
    }

    void end_line() {
        checksum_.add(std::string_view{out_}.substr(line_start_));
        out_ += '\n';
        flush(bytes_per_write);
    }

    void append_id(Entity id) { out_.append(1, '"').append(to_string(id)) += '"'; }

    /// Leaves the line's object open.
    void append_declaration(std::string_view kind, const Description& description) {
        out_.append("{\"").append(kind).append("\":");
        append_name(out_, description);
        out_.append(R"(,"version":)").append(std::to_string(description.version()));
        bool any = false;
        for (const CellMaker& required : SchemaAccess::type(description).required) {
            const Description* saved = saved_as(TypeId{*required.type->info});
            if (saved == nullptr) continue;
            out_ += std::exchange(any, true) ? "," : R"(,"needs":[)";
            append_name(out_, *saved);
        }
        if (any) out_ += ']';
    }

    void declare_once(const Description& description) {
        if (!declared_.insert(&description).second) return;
        append_declaration("component", description);
        out_ += '}';
        end_line();
    }

    void end_section_line(std::size_t rows) {
        out_.append(R"(,"rows":)").append(std::to_string(rows)) += '}';
        end_line();
    }

    void append_value(ValueView value, const Description& description, Entity owner) {
        const Result<void> written = write_json(value, out_, writing_, description.name());
        if (written) return;
        Error error = written.error();
        if (owner) error.message.insert(0, "entity " + to_string(owner) + ": ");
        fail(std::move(error));
    }

    void write_rows(Slots slots, std::span<const SavedColumn> columns) {
        end_section_line(slots.size());
        for (std::size_t row = 0; row < slots.size() && result_; ++row) {
            const Entity entity = id_in_slot(world_, slots[row]);
            out_ += '[';
            append_id(entity);
            for (const auto& [values, description] : columns) {
                out_ += ',';
                append_value(ValueAccess::refer(*SchemaAccess::type(*description).value, values.at(row)), *description,
                             entity);
            }
            out_ += ']';
            end_line();
        }
    }

    [[nodiscard]] std::vector<SavedColumn> saved_columns(std::span<const ValueArray> all) const {
        std::vector<SavedColumn> columns;
        for (const ValueArray& values : all) {
            if (const Description* saved = saved_as(values.type())) columns.push_back({values, saved});
        }
        // By name, so that the file does not depend on the order in which the world met its types.
        std::ranges::sort(columns, {}, saved_name_of);
        return columns;
    }

    /// An empty archetype is written too, since it keeps its place in the visiting order. But loading merges archetypes
    /// with the same saved components into the first, so one that would pull another's entities forward is left out.
    void write_tables() {
        const auto identity = [](const std::vector<SavedColumn>& columns, bool disabled) {
            std::vector<std::string_view> names(columns.size());
            std::ranges::transform(columns, names.begin(), saved_name_of);
            return std::pair{std::move(names), disabled};
        };
        std::set<std::pair<std::vector<std::string_view>, bool>> occupied;
        for_each_archetype(world_, [&](Slots slots, std::span<const ValueArray> all) {
            if (!slots.empty()) occupied.insert(identity(saved_columns(all), is_table_of_disabled(all)));
        });
        for_each_archetype(world_, [&](Slots slots, std::span<const ValueArray> all) {
            const bool disabled = is_table_of_disabled(all);
            const std::vector<SavedColumn> columns = saved_columns(all);
            if (!slots.empty() || !occupied.contains(identity(columns, disabled)))
                write_table(slots, columns, disabled);
        });
    }

    void write_table(Slots slots, std::span<const SavedColumn> columns, bool disabled) {
        for (const SavedColumn& column : columns) declare_once(*column.description);
        out_ += R"({"table":[)";
        for (const SavedColumn& column : columns) {
            if (&column != columns.data()) out_ += ',';
            append_name(out_, *column.description);
        }
        out_ += disabled ? R"(],"enabled":false)" : "]";
        write_rows(slots, columns);
    }

    void write_sets() {
        std::map<std::string_view, std::pair<Slots, ValueArray>> by_name;
        for_each_sparse_set(world_, [&](Slots slots, std::span<const ValueArray> values) {
            if (const Description* saved = saved_as(values.front().type())) {
                by_name.try_emplace(SchemaAccess::type(*saved).saved_name, slots, values.front());
            }
        });
        for (const auto& [name, set] : by_name) {
            const SavedColumn column{set.second, saved_as(set.second.type())};
            declare_once(*column.description);
            out_ += R"({"set":)";
            append_name(out_, name);
            write_rows(set.first, {&column, 1});
        }
    }

    void write_unknown_components() {
        std::map<std::string_view, std::vector<std::pair<Entity, const UnknownValue*>>> by_declaration;
        world_.query<const UnknownValues>().include_disabled().each([&](Entity entity, const UnknownValues& unknown) {
            for (const UnknownValue& value : unknown.values) {
                // It may have been described since the load, and the entity given a real one.
                const Description* now = schema_.components.find_saved(value.type->name);
                if (now == nullptr || !now->find(world_, entity))
                    by_declaration[value.type->declaration].emplace_back(entity, &value);
            }
        });
        for (auto& [declaration, rows] : by_declaration) {
            out_ += declaration;
            end_line();
            out_ += R"({"set":)";
            append_name(out_, rows.front().second->type->name);
            end_section_line(rows.size());
            std::ranges::sort(rows);
            for (const auto& [entity, value] : rows) {
                out_ += '[';
                append_id(entity);
                out_.append(1, ',').append(value->json) += ']';
                end_line();
            }
        }
    }

    /// Adds an id to the list named `key`, which may belong to a parent. A long list takes several lines.
    void list_id(std::string_view key, Entity id, Entity parent = {}) {
        if (ids_on_line_ != 0) {
            out_ += ',';
        } else {
            out_ += '{';
            if (parent) out_.append(R"("parent":")").append(to_string(parent)) += "\",";
            out_.append(1, '"').append(key) += "\":[";
        }
        append_id(id);
        if (++ids_on_line_ == ids_per_line) end_id_list();
    }

    void end_id_list() {
        if (std::exchange(ids_on_line_, 0) == 0) return;
        out_ += "]}";
        end_line();
    }

    void write_free_slots() {
        const auto list_free = [this](Entity id) { list_id("free", id); };
        for_each_free_id(world_, list_free);
        end_id_list();
        for_each_retired_id(world_, list_free);
        end_id_list();
    }

    void write_hierarchy() {
        for (std::uint32_t slot = 0, slots = slot_count(world_); slot < slots; ++slot) {
            const Entity parent = id_in_slot(world_, slot + 1);
            for (Entity child = world_.first_child(parent); child; child = world_.next_sibling(child)) {
                list_id("children", child, parent);
            }
            end_id_list();
        }
    }

    void write_disabled() {
        for (const std::uint32_t slot : disabled_) list_id("disabled", id_in_slot(world_, slot));
        end_id_list();
    }

    void begin_relation_row(Entity from, Entity to) {
        out_ += '[';
        append_id(from);
        out_ += ',';
        append_id(to);
        out_ += ',';
    }

    void write_relations() {
        for (const auto& named : relations_) {
            const Description& description = *named.second;
            std::size_t rows = 0;
            for_each_relation(world_, description.type(), [&rows](Entity, Entity, const void*) { ++rows; });
            append_declaration("relation", description);
            end_section_line(rows);
            for_each_relation(world_, description.type(), [&](Entity from, Entity to, const void* value) {
                if (!result_) return;
                begin_relation_row(from, to);
                append_value(ValueAccess::refer(*SchemaAccess::type(description).value, value), description, from);
                out_ += ']';
                end_line();
            });
        }
    }

    void write_unknown_relations() {
        for (const auto& [declaration, rows] : unknown_relations_) {
            out_ += declaration;
            end_section_line(rows.size());
            for (const KeptRelation& kept : rows) {
                begin_relation_row(kept.from, kept.to);
                out_.append(kept.row->value.json) += ']';
                end_line();
            }
        }
    }

    void write_resources() {
        for (const Description* description : schema_.resources.in_order) {
            append_declaration("resource", *description);
            if (const ValueView value = description->find(world_, {})) {
                check_fields_described(*description);
                out_ += R"(,"value":)";
                append_value(value, *description, {});
            }
            out_ += '}';
            end_line();
        }
        const auto* unknown = world_.find_resource<UnknownValues>();
        if (unknown == nullptr) return;
        for (const UnknownValue& value : unknown->values) {
            if (schema_.resources.find_saved(value.type->name) != nullptr) continue;
            out_ += value.type->declaration;
            end_line();
        }
    }

    const World& world_;
    const SchemaState& schema_;
    SaveWorldOptions options_;
    AtomicFile* file_;
    JsonWriting writing_;
    std::unordered_set<const Description*> declared_;
    std::map<std::string_view, const Description*> relations_;  ///< Those in use, by their saved names.
    KeptRelations unknown_relations_;
    Slots disabled_;  ///< Those whose own flag is off.
    std::string out_;
    std::size_t line_start_ = 0;
    std::size_t ids_on_line_ = 0;
    std::uint64_t flushed_bytes_ = 0;
    LineChecksum checksum_;
    Result<void> result_;
};

}  // namespace
}  // namespace detail

Result<void> save_world(const World& world, const Schema& schema, std::string_view path,
                        const SaveWorldOptions& options) {
    detail::AtomicFile file{path};
    const Result<void> written =
        detail::unless_out_of_memory([&] { return detail::WorldWriter{world, schema, options, &file}.write(); });
    if (written) return file.commit();
    Error error = written.error();
    if (error.code != ErrorCode::io) error.message.insert(0, std::string{path} + ": not saved: ");
    error.file = path;
    return error;
}

Result<std::string> encode_world(const World& world, const Schema& schema, const SaveWorldOptions& options) {
    return detail::unless_out_of_memory([&]() -> Result<std::string> {
        detail::WorldWriter writer{world, schema, options, nullptr};
        if (const Result<void> written = writer.write(); !written) return written.error();
        return writer.take_text();
    });
}

}  // namespace kitloft
