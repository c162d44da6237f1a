// The descriptions of this module's types. Their names are in users' files, so they never change.

#include <kitloft/stream/components.hpp>
#include <kitloft/stream/streaming.hpp>

#include "reflect/schema_state.hpp"
#include "stream/region_memory.hpp"

namespace kitloft {
namespace detail {
namespace {

Result<void> expect_records_read(const World& world) {
    Result<void> all_read;
    world.query<const RegionMemory>().include_disabled().each([&](const RegionMemory& memory) {
        for (const RegionRecord& record : memory.records) {
            if (Result<void> read = record.last_read(); !read) all_read = std::move(read);
        }
    });
    return all_read;
}

void describe_region_memory(Schema& schema) {
    schema.text<RegionRecord>(
        [](const RegionRecord& record) {
            Result<std::string> text = record.read();
            return text ? std::move(*text) : std::string{};
        },
        [](std::string_view text, RegionRecord& record) -> Result<void> {
            record = RegionRecord{std::string{text}};
            return {};
        });
    SchemaAccess::state(schema)->before_commit.push_back(&expect_records_read);
    schema.enumeration<RegionPhase>({{"asleep", RegionPhase::asleep},
                                     {"spawning", RegionPhase::spawning},
                                     {"awake", RegionPhase::awake},
                                     {"recording", RegionPhase::recording},
                                     {"clearing", RegionPhase::clearing}});
    schema.record<RegionBounds>().field("low", &RegionBounds::low).field("high", &RegionBounds::high);
    schema.record<Placeholder>().field("key", &Placeholder::key).field("entity", &Placeholder::entity);
    schema.component<RegionMemory>("kitloft.RegionMemory")
        .field("name", &RegionMemory::name)
        .field("phase", &RegionMemory::phase)
        .field("records", &RegionMemory::records)
        .field("placeholders", &RegionMemory::placeholders)
        .field("arrivals", &RegionMemory::arrivals)
        .field("position", &RegionMemory::position)
        .field("bounds", &RegionMemory::bounds)
        .field("depth", &RegionMemory::depth)
        .field("file_keys", &RegionMemory::file_keys)
        .field("contents", &RegionMemory::contents)
        .field("levels", &RegionMemory::levels)
        .internal();
    schema.component<StreamOrigin>("kitloft.StreamOrigin")
        .field("self", &StreamOrigin::self)
        .field("key", &StreamOrigin::key)
        .field("baseline", &StreamOrigin::baseline)
        .field("overhang", &StreamOrigin::overhang)
        .field("unknown", &StreamOrigin::unknown)
        .field("comes_back", &StreamOrigin::comes_back)
        .internal();
    schema.resource<StreamedWorld>("kitloft.StreamedWorld").field("path", &StreamedWorld::path).internal();
    schema.component<Sleeper>("kitloft.Sleeper")
        .field("region", &Sleeper::region)
        .field("position", &Sleeper::position)
        .internal();
}

}  // namespace
}  // namespace detail

void describe_streaming(Schema& schema) {
    if (schema.find_component(type_id<Streamed>()) != nullptr) return;
    schema.component<StreamAnchor>("kitloft.StreamAnchor")
        .field("radius", &StreamAnchor::radius)
        .field("look_ahead", &StreamAnchor::look_ahead)
        .field("margin", &StreamAnchor::margin)
        .field("depth", &StreamAnchor::depth);
    schema.component<Streamed>("kitloft.Streamed").field("region", [](Streamed& streamed) -> Entity& {
        return detail::StreamedAccess::holder(streamed);
    });
    detail::SchemaAccess::state(schema)->tags_in_scenes.insert(type_id<Streamed>());
    schema.component<Transient>("kitloft.Transient");
    schema.component<KeepsId>("kitloft.KeepsId");
    detail::describe_region_memory(schema);
}

}  // namespace kitloft
