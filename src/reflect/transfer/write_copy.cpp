#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include <kitloft/reflect/copies.hpp>

#include "ecs/world_access.hpp"
#include "json/print.hpp"
#include "reflect/json_values.hpp"
#include "reflect/out_of_memory.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "reflect/transfer/copy_format.hpp"
#include "reflect/transfer/written_types.hpp"

namespace kitloft {
namespace detail {
namespace {

class CopyWriter {
public:
    CopyWriter(const World& world, const SchemaState& schema) : world_(world), schema_(schema) {}

    Result<std::string> write(std::span<const Entity> given, const EncodeEntitiesOptions& options) {
        choose(given, options.descendants);
        if (result_ && !options.skip_undescribed) result_ = expect_types_described(world_, schema_, entities_);
        if (!result_) return result_.error();

        out_.append(R"({"kitloft":")").append(copy_kind).append(R"(","format":)");
        out_.append(std::to_string(copy_format)) += '}';
        end_line();
        write_ids(R"({"entities":[)", entities_);
        std::vector<Entity> disabled = entities_;
        std::erase_if(disabled, [this](Entity entity) { return world_.enabled_self(entity); });
        write_ids(R"({"disabled":[)", disabled);
        write_families();
        for (const Description* type : written_types(schema_, schema_.components)) write_components(*type);
        for (const Description* type : written_types(schema_, schema_.relations)) write_relations(*type);
        if (!result_) return result_.error();
        out_ += checksum_.last_line();
        return std::move(out_);
    }

private:
    void choose(std::span<const Entity> given, bool descendants) {
        const auto add = [this](Entity entity) {
            if (chosen_.insert(entity).second) entities_.push_back(entity);
        };
        for (const Entity entity : given) {
            if (!world_.alive(entity)) {
                result_ = Error{"encode_entities: entity " + to_string(entity) + " is not alive. Leave it out.",
                                ErrorCode::not_found};
                return;
            }
            add(entity);
        }
        for (std::size_t i = 0; descendants && i < entities_.size(); ++i) {
            for (Entity child = world_.first_child(entities_[i]); child; child = world_.next_sibling(child)) add(child);
        }
    }

    void end_line() {
        checksum_.add(std::string_view{out_}.substr(line_start_));
        out_ += '\n';
        line_start_ = out_.size();
    }

    void append_id(Entity id) { out_.append(1, '"').append(to_string(id)) += '"'; }

    /// A long list takes several lines, each of which starts with `opening`.
    void write_ids(std::string_view opening, std::span<const Entity> ids) {
        constexpr std::size_t most_on_a_line = 1000;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            out_ += i % most_on_a_line == 0 ? opening : ",";
            append_id(ids[i]);
            if (i + 1 != ids.size() && (i + 1) % most_on_a_line != 0) continue;
            out_ += "]}";
            end_line();
        }
    }

    void write_families() {
        std::unordered_set<Entity> written;
        for (const Entity entity : entities_) {
            const Entity parent = world_.parent(entity);
            if (!parent || !written.insert(parent).second) continue;
            std::vector<Entity> children = world_.children(parent);
            std::erase_if(children, [this](Entity child) { return !chosen_.contains(child); });
            write_ids(R"({"parent":")" + to_string(parent) + R"(","children":[)", children);
        }
    }

    /// Writes the line that goes before a type's rows, unless that has been done.
    void declare(std::string_view kind, const Description& description) {
        if (std::exchange(declared_, &description) == &description) return;
        const DescribedType& type = SchemaAccess::type(description);
        out_.append("{\"").append(kind).append("\":");
        print_json_text(type.saved_name, out_);
        out_.append(R"(,"version":)").append(std::to_string(description.version()));
        bool any = false;
        for (const CellMaker& required : type.required) {
            const Description* needed = schema_.components.find(TypeId{*required.type->info});
            if (needed == nullptr || schema_.skipped.contains(needed->type())) continue;
            out_ += std::exchange(any, true) ? "," : R"(,"needs":[)";
            print_json_text(SchemaAccess::type(*needed).saved_name, out_);
        }
        out_ += any ? "]}" : "}";
        end_line();
    }

    /// `target` is null for a component.
    void write_row(const Description& description, Entity entity, Entity target, ValueView value) {
        if (!result_) return;
        declare(target ? "relation" : "component", description);
        out_ += '[';
        for (const Entity id : {entity, target}) {
            if (!id) continue;
            append_id(id);
            out_ += ',';
        }
        if (const Result<void> written = write_json(value, out_, writing_, description.name()); !written) {
            Error error = written.error();
            error.message.insert(0, "entity " + to_string(entity) + ": ");
            result_ = std::move(error);
        }
        out_ += ']';
        end_line();
    }

    void write_components(const Description& description) {
        for (const Entity entity : entities_) {
            if (const ValueView value = description.find(world_, entity)) write_row(description, entity, {}, value);
        }
    }

    void write_relations(const Description& description) {
        const ValueType& type = *SchemaAccess::type(description).value;
        for_each_relation(world_, description.type(), [&](Entity from, Entity to, const void* value) {
            if (chosen_.contains(from)) write_row(description, from, to, ValueAccess::refer(type, value));
        });
    }

    const World& world_;
    const SchemaState& schema_;
    std::vector<Entity> entities_;
    std::unordered_set<Entity> chosen_;
    JsonWriting writing_;
    const Description* declared_ = nullptr;
    std::string out_;
    std::size_t line_start_ = 0;
    LineChecksum checksum_;
    Result<void> result_;
};

}  // namespace
}  // namespace detail

Result<std::string> encode_entities(const World& world, const Schema& schema, std::span<const Entity> entities,
                                    const EncodeEntitiesOptions& options) {
    if (world.in_loop()) detail::expect_no_loop(world, "encode_entities");
    return detail::unless_out_of_memory(
        [&] { return detail::CopyWriter{world, *detail::SchemaAccess::state(schema)}.write(entities, options); });
}

}  // namespace kitloft
