#include "stream/model/record_reader.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "json/parse.hpp"
#include "json/print.hpp"
#include "stream/memory/record_format.hpp"

namespace kitloft::detail {
namespace {

Error damaged_record() {
    return {"it is damaged. Load an earlier saved game."};
}

std::optional<EntityKey> key_in(const Node* node) noexcept {
    return node != nullptr && node->kind == Node::Kind::text ? parse_key(node->text) : std::nullopt;
}

/// Whether it starts as `[name, version, value`.
bool is_item(const Node& item) noexcept {
    if (item.kind != Node::Kind::array || item.children.size() < 3) return false;
    const Node& version = item.children[1];
    return item.children[0].kind == Node::Kind::text && version.kind == Node::Kind::integer && version.integer >= 1 &&
           version.integer <= INT_MAX;
}

int version_of(const Node& item) noexcept {
    return static_cast<int>(item.children[1].integer);
}

}  // namespace

RecordReader::RecordReader(std::vector<RegionRecord> records, glm::vec3 position, RegionModel& model,
                           StreamContext& context)
    : records_(std::move(records)), position_(position), model_(model), context_(context) {
    reading_.asset = [this](const AssetRequest& asked) -> Result<AnyHandle> {
        AnyHandle handle =
            asked.handle_type->load({.assets = &context_.assets, .where = context_.where}, asked.path, asked.options);
        assets_.add(handle);
        return handle;
    };
    reading_.entity = [this](const Node& node) -> Result<Entity> {
        if (const std::optional<EntityKey> key = key_in(&node)) return model_.refer({*key});
        const Entity outsider = node.kind == Node::Kind::text ? parse_entity(node.text) : Entity{};
        if (!outsider) return Error{"expected an entity, but found " + node.summary()};
        return model_.refer({.outsider = outsider});
    };
}

Result<bool> RecordReader::go_on(Allowance& allowance) {
    for (;; allowance.spend(work_to_read)) {
        const bool is_first = line_start_ >= text_.size();
        if (is_first && next_record_ == records_.size()) return true;
        if (!allowance.any()) return false;
        if (is_first) {
            Result<std::string> text = records_[next_record_++].read();
            if (!text) return text.error();
            text_ = std::move(*text);
            line_start_ = 0;
        }
        const std::size_t end = std::min(text_.find('\n', line_start_), text_.size());
        const std::string_view line = std::string_view{text_}.substr(line_start_, end - line_start_);
        line_start_ = end + 1;
        Result<void> read = parse_json(line, line_, {.limit_bytes = std::uint64_t{1} << 30U});
        if (!read) return read.error();
        if (const Node* gone = line_.find("gone")) {
            read = read_gone(*gone);
        } else {
            read = is_first ? read_header() : read_entity();
        }
        if (!read) return read.error();
    }
}

Result<void> RecordReader::read_header() {
    const Node* format = line_.find("format");
    const Node* position = line_.find("position");
    if (format == nullptr || format->kind != Node::Kind::integer) return damaged_record();
    if (format->integer > record_format)
        return Error{"it was written by a newer Kitloft. Use a newer release of the game.", ErrorCode::unsupported};
    const Result<glm::vec3> then = position != nullptr ? read_position(*position) : damaged_record();
    if (!then) return then.error();
    shift_ = position_ - *then;
    return {};
}

Result<void> RecordReader::read_gone(const Node& keys) {
    if (keys.kind != Node::Kind::array) return damaged_record();
    for (const Node& listed : keys.children) {
        const std::optional<EntityKey> key = key_in(&listed);
        if (!key) return damaged_record();
        // Also if the file lacks it now, so that it stays gone when a later patch brings it back.
        model_.file_keys.push_back(*key);
        // One that was written whole has taken the place of the file's.
        if (ModelEntity* entity = model_.find(*key); entity != nullptr && !entity->baseline.empty())
            entity->gone = true;
    }
    return {};
}

Result<void> RecordReader::read_entity() {
    const EntityKey key = key_in(line_.find("key")).value_or(0);
    if (key == 0) return damaged_record();
    ModelEntity* entity = line_.find("whole") != nullptr ? &model_.add(key) : model_.find(key);
    if (entity == nullptr) return {};
    const std::optional<glm::vec3> in_file = entity->position(context_.is_3d);
    for (const Node& member : line_.children) {
        if (Result<void> read = read_member(member, *entity); !read) return read;
    }
    const std::optional<glm::vec3> position = entity->position(context_.is_3d);
    if (shift_ != glm::vec3{0} && entity->parent == 0 && position && position != in_file)
        entity->set_position(*position + shift_, context_.is_3d);
    entity->add_required();
    return {};
}

Result<void> RecordReader::read_member(const Node& member, ModelEntity& entity) {
    if (member.name == "parent") {
        const std::optional<EntityKey> parent = key_in(&member);
        if (!parent) return damaged_record();
        entity.parent = *parent;
    } else if (member.name == "enabled") {
        entity.enabled = member.kind == Node::Kind::boolean && member.integer != 0;
    } else if (member.name == "position") {
        const Result<glm::vec3> position = read_position(member);
        if (!position) return position.error();
        entity.orphan_position = *position + shift_;
    } else if (member.name == "removed") {
        const DescriptionList& components = SchemaAccess::state(context_.types.schema())->components;
        for (const Node& name : member.children) {
            if (const Description* description = components.find_saved(name.text)) entity.remove(description->type());
        }
    } else if (member.name == "relations" || member.name == "set" || member.name == "changed") {
        if (member.name == "relations") entity.relations.clear();
        for (const Node& item : member.children) {
            if (!is_item(item)) return damaged_record();
            Result<void> read = member.name == "relations" ? read_relation(item, entity)
                                                           : read_component(item, member.name == "changed", entity);
            if (!read) return read;
        }
    }
    return {};
}

Result<void> RecordReader::read_component(const Node& item, bool in_part, ModelEntity& entity) {
    const Description* description =
        SchemaAccess::state(context_.types.schema())->components.find_saved(item.children[0].text);
    if (description == nullptr && !in_part) print_json(item, entity.unknown.emplace_back(), JsonLayout::compact);
    const TrackedType* type = description != nullptr ? context_.types.find(description->type()) : nullptr;
    if (type == nullptr) return {};
    const ValueRef of_file = entity.find(type->id);
    // A patch has taken the component away, and the changes to it go too.
    if (in_part && !of_file) return {};
    // A migration may move a change to any field, so after one they all count as changed.
    if (!in_part || version_of(item) != description->version())
        return read_json(item.children[2], *description, version_of(item), entity.add(*type).value(), reading_);
    OwnedValue remembered = description->make();
    Result<void> read = read_json(item.children[2], remembered.edit(), reading_, description->name());
    if (read) copy_changed_fields(item, *type, remembered.view(), of_file);
    return read;
}

void RecordReader::copy_changed_fields(const Node& item, const TrackedType& type, ValueView from, ValueRef into) const {
    std::vector<ValueView> values;
    type.each_field(from, [&](const TrackedField&, ValueView value) { values.push_back(value); });
    auto value = values.begin();
    type.each_field(into, [&](const TrackedField& field, ValueRef target) {
        const bool changed = std::any_of(item.children.begin() + 3, item.children.end(), [&](const Node& address) {
            return address.kind == Node::Kind::integer &&
                   context_.types.current_address(static_cast<std::uint32_t>(address.integer)) == field.address;
        });
        if (changed) target.assign(*value);
        ++value;
    });
}

Result<void> RecordReader::read_relation(const Node& item, ModelEntity& entity) {
    const std::optional<EntityKey> target = key_in(&item.children.back());
    if (!target) return damaged_record();
    const Description* description =
        SchemaAccess::state(context_.types.schema())->relations.find_saved(item.children[0].text);
    if (description == nullptr) {
        context_.warn_once("streaming leaves out the relation " + item.children[0].text + ", which the schema lacks.");
        return {};
    }
    entity.relations.push_back({description, *target, description->make()});
    return read_json(item.children[2], *description, version_of(item), entity.relations.back().value.edit(), reading_);
}

}  // namespace kitloft::detail
