#include "save/scenes/draft.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include <kitloft/assets/assets.hpp>

#include "core/quote.hpp"
#include "json/comments.hpp"
#include "json/parse.hpp"
#include "reflect/value_walk.hpp"
#include "save/scenes/instance.hpp"
#include "save/scenes/relation_targets.hpp"

namespace kitloft {
namespace detail {
namespace {

Error error_at(const Node& node, std::string message, ErrorCode code = ErrorCode::bad_data) {
    return {std::move(message), code, node.line};
}

Result<void> expect_kind(const Node& value, Node::Kind kind, std::string_view wanted) {
    if (value.kind == kind) return {};
    return error_at(value, (value.name.empty() ? "this" : in_quotes(value.name)) + " is " + value.summary() +
                               ", but must be " + std::string{wanted} + ".");
}

/// Whether an array is anything but a list of entities.
bool is_scene_data(std::span<const OpenContainer> path) {
    for (std::size_t level = 1; level < path.size(); level += 2) {
        if (path[level].node->name != "children" && path[level].node->name != "overrides") return true;
    }
    return false;
}

/// Where an object stands in the file, which decides the keys that it may have.
enum class Role { root, child, change };

class DraftReader {
public:
    DraftReader(LoadContext& in, const SceneLoader& loader) : in_(&in), loader_(&loader) {}

    Result<SceneDraft> read() && {
        SceneDraft draft{.document = std::make_unique<SceneDocument>()};
        Result<void> done = draft.document->parse(in_->text(), loader_->options);
        if (done) done = read_header(draft.document->top);
        if (done) done = read_entity(draft.document->top, Role::root, draft.root);
        if (!done) return done.error();
        draft.unknown_components = {unknown_.begin(), unknown_.end()};
        draft.unknown_relations = {unknown_relations_.begin(), unknown_relations_.end()};
        draft.file_hash = fnv1a_64({reinterpret_cast<const char*>(in_->bytes().data()), in_->bytes().size()});
        return draft;
    }

private:
    Result<void> read_header(const Node& top) {
        const Node* format = top.member(scene_format_key);
        if (format == nullptr) {
            return error_at(top, R"(this is not a scene. One is an object that starts with "kitloft_scene": 1.)");
        }
        if (version_in(*format) == 0) {
            return error_at(*format,
                            R"("kitloft_scene" is )" + format->summary() + ", but must be the format, 1 or 2.");
        }
        if (version_in(*format) > scene_format) {
            return error_at(*format,
                            "this scene has format " + std::to_string(version_in(*format)) +
                                ", and this Kitloft reads up to format 2. Use a newer one.",
                            ErrorCode::unsupported);
        }
        format_ = version_in(*format);
        const Result<void> done = read_versions(top.member("versions"), false);
        return done ? read_versions(top.member("relation_versions"), true) : done;
    }

    Result<void> read_versions(const Node* versions, bool of_relations) {
        if (versions == nullptr) return {};
        if (Result<void> is = expect_kind(*versions, Node::Kind::object, R"(an object such as {"Health": 2})"); !is) {
            return is;
        }
        for (const Node& entry : versions->children) {
            if (version_in(entry) == 0) {
                return error_at(entry, "the version of " + in_quotes(entry.name) + " is " + entry.summary() +
                                           ", but must be a whole number from 1.");
            }
            if (!of_relations) declared_.insert(entry.name);
            if (const Description* description =
                    of_relations ? loader_->schema.find_relation(entry.name) : find_component(entry.name)) {
                versions_[description] = version_in(entry);
            } else if (!loader_->options.skip_unknown_components) {
                // Otherwise a misspelt name would quietly skip a migration.
                in_->warn(of_relations ? unknown_relation(entry) : unknown_component(entry));
            }
        }
        return {};
    }

    /// With no version listed, a game's type has its current version, and one of Kitloft's has version 1.
    [[nodiscard]] int version_of(const Description& description) const {
        if (const auto declared = versions_.find(&description); declared != versions_.end()) return declared->second;
        return is_kitloft_component(description) ? 1 : description.version();
    }

    /// "versions" uses short names only for a game's own components. So a short name that it lists never means
    /// Kitloft's component of that name, even if the schema lacks the game's.
    [[nodiscard]] const Description* find_component(std::string_view name) const {
        const Description* found = loader_->schema.find_component(name);
        const bool shadowed = found != nullptr && is_kitloft_component(*found) && !name.starts_with("kitloft.") &&
                              declared_.contains(name);
        return shadowed ? nullptr : found;
    }

    [[nodiscard]] Error unknown_component(const Node& member) const {
        if (loader_->schema.find_relation(member.name) != nullptr) {
            return error_at(member, in_quotes(member.name) + R"( is a relation. Put it inside "relations", )"
                                                             R"(and its version inside "relation_versions".)");
        }
        const NameSuggester nearest = suggest_component(loader_->schema, member.name);
        const std::string advice =
            nearest.best() == member.name
                ? R"( In "versions", Kitloft's own goes by )" + in_quotes("kitloft." + member.name) + "."
                : nearest.advice("Describe it with Schema::component before add_scene_loader.");
        return error_at(member, "there is no component " + in_quotes(member.name) + "." + advice);
    }

    [[nodiscard]] Error unknown_relation(const Node& member) const {
        const std::string advice = loader_->schema.find_component(member.name) != nullptr
                                       ? R"( It is a component: put it inside "components".)"
                                       : suggest_relation(loader_->schema, member.name)
                                             .advice("Describe it with Schema::relation before add_scene_loader.");
        return error_at(member, "there is no relation " + in_quotes(member.name) + "." + advice);
    }

    Result<void> check_key(const Node& member, Role role) const {
        static constexpr auto keys =
            std::to_array<std::string_view>({"components", "children", "comment", "relations", "enabled", "id",
                                             "prefab", "overrides", "versions", "relation_versions", scene_format_key});
        const std::span allowed = std::span{keys}.first(role == Role::change ? 5 : role == Role::child ? 8 : 11);
        if (std::ranges::find(allowed, member.name) != allowed.end()) {
            const bool is_newer = member.name == "enabled" || member.name.starts_with("relation");
            if (!is_newer || format_ > first_scene_format) return {};
            return error_at(member, in_quotes(member.name) + R"( needs format 2. Start with "kitloft_scene": 2.)");
        }

        NameSuggester nearest{member.name};
        std::string listed;
        for (const std::string_view key : allowed) {
            nearest.offer(key);
            listed.append(listed.empty() ? "It may have: " : ", ").append(key);
        }
        std::string advice = nearest.advice(listed + ".");
        if (loader_->schema.find_relation(member.name) != nullptr) advice = R"( Put it inside "relations".)";
        if (loader_->schema.find_component(member.name) != nullptr) advice = R"( Put it inside "components".)";
        return error_at(member, (role == Role::change ? "an override cannot have " : "an entity cannot have ") +
                                    in_quotes(member.name) + "." + advice);
    }

    Result<void> read_entity(const Node& from, Role role, DraftEntity& entity) {
        entity.line = from.line;
        Result<void> done = expect_kind(from, Node::Kind::object, R"(an object such as {"components": {}})");
        for (auto member = from.children.begin(); done && member != from.children.end(); ++member) {
            done = check_key(*member, role);
            if (done) done = read_member(*member, entity);
        }
        if (done && !entity.overrides.empty() && entity.prefab.empty()) {
            return error_at(*from.member("overrides"), R"("overrides" needs a "prefab" beside it.)");
        }
        return done;
    }

    Result<void> read_member(const Node& member, DraftEntity& entity) {
        if (member.name == "id") return read_id(member, entity);
        if (member.name == "components") return read_components(member, entity);
        if (member.name == "children") return read_children(member, entity);
        if (member.name == "overrides") return read_overrides(member, entity);
        if (member.name == "relations") return read_relations(member, entity);
        if (member.name == "enabled") {
            Result<void> is = expect_kind(member, Node::Kind::boolean, "true or false");
            if (is) entity.enabled = member.integer != 0;
            return is;
        }
        if (member.name != "prefab") return {};
        if (member.kind != Node::Kind::text || member.text.empty()) {
            return error_at(member, R"("prefab" is )" + member.summary() + ", but must be the path of a scene.");
        }
        entity.prefab = in_->load<Scene>(member.text, {}, {});  // With no source location, it takes the scene's.
        return {};
    }

    static Result<void> read_id(const Node& member, DraftEntity& entity) {
        if (Result<void> is = expect_kind(member, Node::Kind::text, "text"); !is) return is;
        if (!is_scene_id(member.text)) {
            return error_at(
                member, in_quotes(member.text) +
                            R"( cannot be an id. One is not empty or ".", has no "/", and does not start with "#".)");
        }
        entity.id = member.text;
        entity.line = member.line;
        return {};
    }

    Result<void> read_children(const Node& list, DraftEntity& entity) {
        Result<void> done = expect_kind(list, Node::Kind::array, "a list of entities");
        for (auto child = list.children.begin(); done && child != list.children.end(); ++child) {
            if (++entities_ > loader_->options.limit_entities) return too_many_entities(loader_->options, child->line);
            done = read_entity(*child, Role::child, entity.children.emplace_back());
        }
        return done;
    }

    Result<void> read_overrides(const Node& object, DraftEntity& entity) {
        Result<void> done = expect_kind(object, Node::Kind::object, "an object whose keys are ids in the prefab");
        for (auto member = object.children.begin(); done && member != object.children.end(); ++member) {
            DraftEntity& change = entity.overrides.emplace_back(
                DraftEntity{.id = member->name, .line = member->line, .removed = member->kind == Node::Kind::null});
            if (!change.removed) done = read_entity(*member, Role::change, change);
        }
        return done;
    }

    Result<void> read_components(const Node& object, DraftEntity& entity) {
        Result<void> done = expect_kind(object, Node::Kind::object, R"(an object such as {"Transform": {}})");
        for (auto member = object.children.begin(); done && member != object.children.end(); ++member) {
            done = read_component(*member, entity);
        }
        return done;
    }

    /// `levels` is the number of deferred lists around the value. Each parses it again, so the search stops at a few.
    void show_deferred_texts(const Node& value, int levels) const {
        constexpr int most_levels = 4;
        if (levels > 0 && value.kind == Node::Kind::text) loader_->on_unknown(*in_, value, true);
        if (value.deferred() && ++levels > most_levels) return;
        for_each_element(value, [&](const Node& part) {
            show_deferred_texts(part, levels);
            return true;
        });
    }

    Result<void> read_component(const Node& member, DraftEntity& entity) {
        const Description* description = find_component(member.name);
        const bool is_namesake = description != nullptr && loader_->is_games_own &&
                                 !member.name.starts_with("kitloft.") &&
                                 loader_->is_games_own(*in_, member, *description);
        if (description == nullptr || is_namesake) {
            if (!loader_->options.skip_unknown_components) return unknown_component(member);
            unknown_.insert(member.name);
            if (!loader_->on_unknown) return {};
            loader_->on_unknown(*in_, member, is_namesake || declared_.contains(member.name));
            show_deferred_texts(member, 0);
            return {};
        }
        if (description->internal()) {
            return error_at(member, in_quotes(member.name) + " is bookkeeping, which a scene cannot hold. Remove it.");
        }
        if (std::ranges::find(entity.components, description, &DraftComponent::description) !=
            entity.components.end()) {
            return error_at(member, in_quotes(member.name) + " is here twice, under two names. Remove one.");
        }
        DraftComponent& component =
            entity.components.emplace_back(DraftComponent{description, &member, version_of(*description)});
        return member.kind == Node::Kind::null ? Result<void>{} : read_standalone(component);
    }

    Result<void> read_relations(const Node& object, DraftEntity& entity) {
        Result<void> done = expect_kind(object, Node::Kind::object, R"(an object such as {"AimsAt": "lamp"})");
        for (auto member = object.children.begin(); done && member != object.children.end(); ++member) {
            done = read_relation(*member, entity);
        }
        return done;
    }

    Result<void> read_relation(const Node& member, DraftEntity& entity) {
        const Description* description = loader_->schema.find_relation(member.name);
        if (description == nullptr) {
            if (!loader_->options.skip_unknown_components) return unknown_relation(member);
            unknown_relations_.insert(member.name);
        } else if (description->internal()) {
            return error_at(member, in_quotes(member.name) + " is bookkeeping, which a scene cannot hold. Remove it.");
        } else if (std::ranges::count(entity.relations, description, &DraftRelations::description) != 0) {
            return error_at(member, in_quotes(member.name) + " is here twice, under two names. Remove one.");
        }
        Result<std::vector<ListedTarget>> listed = read_targets(member);
        if (!listed) return listed.error();
        if (Result<void> fits = count_bytes(listed->size() * sizeof(DraftTarget), member.line); !fits) return fits;
        DraftRelations& relations =
            entity.relations.emplace_back(DraftRelations{description, member.kind == Node::Kind::null});
        relations.targets.reserve(listed->size());
        std::size_t related = 0;
        for (ListedTarget& each : *listed) {
            DraftTarget& target = relations.targets.emplace_back(DraftTarget{std::move(each.id), each.line});
            if (each.data != nullptr && each.data->kind == Node::Kind::null) continue;
            if (Result<void> read = read_relation_data(description, each.data, target); !read) return read;
            if (description != nullptr && ++related > 1 && has_one_target(*description)) {
                return Error{in_quotes(member.name) + " allows one target, and " + in_quotes(target.id) +
                                 " is a second. Remove one.",
                             ErrorCode::bad_data, target.line};
            }
        }
        return {};
    }

    Result<void> read_relation_data(const Description* description, const Node* data, DraftTarget& target) {
        if (description == nullptr) {
            if (data == nullptr || !loader_->on_unknown) return {};
            loader_->on_unknown(*in_, *data, true);
            show_deferred_texts(*data, 0);
            return {};
        }
        if (data != nullptr) {
            target.data = {description, data, version_of(*description)};
            return read_standalone(target.data);
        }
        // All that give only an id share one value.
        static const Node no_fields{Node::Kind::object};
        const auto [shared, is_new] =
            bare_relations_.try_emplace(description, DraftComponent{description, &no_fields, version_of(*description)});
        if (Result<void> read = is_new ? read_standalone(shared->second) : Result<void>{}; !read) {
            return Error{read.error().message, read.error().code, target.line};
        }
        target.data = shared->second;
        return {};
    }

    Result<void> count_bytes(std::uint64_t bytes, int line) {
        value_bytes_ += bytes;
        return value_bytes_ <= loader_->options.limit_bytes ? Result<void>{} : too_many_bytes(loader_->options, line);
    }

    Result<void> read_standalone(DraftComponent& component) {
        const Description* description = component.description;
        const std::uint64_t bytes_before = value_bytes_;
        // Ids are looked up in the second step. Until then they need only differ, in case they are keys.
        std::map<std::string, std::uint32_t> ids;
        const JsonReading reading{
            .asset = [&](const AssetRequest& asked) -> Result<AnyHandle> {
                return component.handles.emplace_back(
                    asked.handle_type->load({.context = in_, .optional = true}, asked.path, asked.options));
            },
            .entity =
                [&ids](const Node& id) {
                    return part_reference(
                        ids.try_emplace(id.text, static_cast<std::uint32_t>(ids.size())).first->second);
                },
            .reserve = [this](std::uint64_t bytes) { return count_bytes(bytes, 0); }};
        PlannedValue planned{description->make()};
        if (Result<void> read = read_draft_component(component, planned, reading); !read) return read;
        value_bytes_ = bytes_before;
        if (Result<void> fits = count_bytes(planned.size_bytes, component.json->line); !fits) return fits;
        if (!planned.has_references) planned.hashes = field_hashes_of(*description, planned, [](Entity) { return 0; });
        component.standalone = std::make_shared<const PlannedValue>(std::move(planned));
        return {};
    }

    LoadContext* in_;
    const SceneLoader* loader_;
    std::set<std::string_view> declared_;
    std::map<const Description*, int> versions_;
    std::set<std::string> unknown_;
    std::set<std::string> unknown_relations_;
    std::map<const Description*, DraftComponent> bare_relations_;
    int format_ = first_scene_format;
    std::size_t entities_ = 1;
    std::uint64_t value_bytes_ = 0;
};

}  // namespace

Result<void> SceneDocument::parse(std::string_view text, const SceneOptions& options) {
    uncommented = without_comments(text);
    return parse_json(uncommented ? *uncommented : text, top,
                      {.limit_bytes = options.limit_json_bytes,
                       .limit_option = "SceneOptions::limit_json_bytes",
                       .holds_data = is_scene_data,
                       .most_data_values = 8});
}

int version_in(const Node& value) {
    if (value.kind != Node::Kind::integer && value.kind != Node::Kind::number) return 0;
    const double number = value.kind == Node::Kind::integer ? static_cast<double>(value.integer) : value.number;
    return number >= 1 && number <= INT_MAX && number == std::floor(number) ? static_cast<int>(number) : 0;
}

Result<SceneDraft> read_draft(LoadContext& in, const SceneLoader& loader) {
    return DraftReader{in, loader}.read();
}

Error too_many_entities(const SceneOptions& options, int line) {
    return {"with its prefabs, it has more entities than the limit of " + std::to_string(options.limit_entities) +
                " (SceneOptions::limit_entities). Split it, or raise the limit.",
            ErrorCode::over_limit, line};
}

Error too_many_bytes(const SceneOptions& options, int line) {
    return {"with its prefabs, it expands past the limit of " + std::to_string(options.limit_bytes) +
                " bytes (SceneOptions::limit_bytes). Split it, or raise the limit.",
            ErrorCode::over_limit, line};
}

Result<void> read_draft_component(const DraftComponent& component, PlannedValue& planned, JsonReading reading) {
    const std::function<Result<Entity>(const Node&)> entity = std::move(reading.entity);
    reading.entity = [&planned, &entity](const Node& id) -> Result<Entity> {
        if (id.kind != Node::Kind::text)
            return Error{"expected the id of an entity, or null, but found " + id.summary()};
        planned.has_references = true;
        return entity(id);
    };
    const Description& description = *component.description;
    const ValueRef value = planned.value.edit();
    // An older version may have had fields that are gone.
    reading.refuse_unknown_fields = component.version == description.version();
    // Whatever the component's kind, `{}` adds it and sets nothing.
    if (value.kind() == ValueKind::record || *component.json != Node{Node::Kind::object}) {
        if (Result<void> read = read_json(*component.json, description, component.version, value, reading); !read)
            return read;
    }
    planned.size_bytes = block_bytes(ValueAccess::type(value).size_bytes) + allocated_bytes(value);
    if (value.kind() != ValueKind::record) return {};

    for (const Node& member : component.json->children) {
        const void* named = ValueAccess::address(value.find(member.name));
        for (std::size_t field = 0; field < std::min<std::size_t>(value.size(), 64); ++field) {
            if (ValueAccess::address(value.at(field)) == named) planned.named |= std::uint64_t{1} << field;
        }
    }
    return {};
}

std::vector<HashEntry> field_hashes_of(const Description& description, const PlannedValue& planned,
                                       const KeyOf& key_of) {
    const OwnedValue plain = description.make();
    const std::vector<Leaf> defaults = leaves_of(description, plain.view());
    const std::vector<Leaf> leaves = leaves_of(description, planned.value.view());
    std::vector<HashEntry> hashes;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        if (planned.specifies(leaves[i], defaults[i]))
            hashes.push_back({leaves[i].path, hash_value(leaves[i].value, key_of)});
    }
    return hashes;
}

void add_scene_loader(SceneLoader loader) {
    if (loader.schema.find_component(type_id<SceneInstance>()) == nullptr) {
        stop(
            {"add_scene_loader: the schema lacks Kitloft's own components, which scenes need.\n"
             "Start it as Schema{}, not with Schema::make_empty()."});
    }
    const auto shared = std::make_shared<const SceneLoader>(std::move(loader));
    shared->assets->add_loader<Scene>(
        [shared](LoadContext& in) { return read_draft(in, *shared); },
        [shared](LoadContext& in, SceneDraft& draft) { return expand_draft(in, *shared, draft); },
        {.extensions = {std::string{scene_extension}}});
}

}  // namespace detail

void add_scene_loader(Assets& assets, const Schema& schema, const SceneOptions& options) {
    detail::add_scene_loader({schema, &assets, options});
}

}  // namespace kitloft
