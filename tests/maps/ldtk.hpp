#pragma once

// The parts of an LDtk project, as JSON. Each `more` is members to put first, with a comma after each.

#include <string>

namespace kitloft::test::ldtk {

using std::to_string;

/// A grid of 4 x 4 tiles in "t.png", with the uid 1.
inline std::string tileset(const std::string& more = {}, int side = 8) {
    return "{" + more +
           R"("uid": 1, "identifier": "Tiles", "relPath": "t.png", "__cWid": 4, "__cHei": 4, "tileGridSize": )" +
           to_string(side) + "}";
}

inline std::string tile(int x, int y, int id, const std::string& more = {}) {
    return "{" + more + R"("px": [)" + to_string(x) + ", " + to_string(y) + R"(], "t": )" + to_string(id) + "}";
}

/// Of 3 x 2 cells of 8 pixels, with the uid 2.
inline std::string layer(const std::string& type, const std::string& more) {
    return "{" + more + R"("__identifier": "Layer", "__type": ")" + type +
           R"(", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "layerDefUid": 2, "__tilesetDefUid": 1})";
}

inline std::string tile_layer(const std::string& tiles, const std::string& more = {}) {
    return layer("Tiles", more + R"("gridTiles": [)" + tiles + "],");
}

inline std::string entity_layer(const std::string& entities, const std::string& more = {}) {
    return layer("Entities", more + R"("entityInstances": [)" + entities + "],");
}

inline std::string field(const std::string& name, const std::string& type, const std::string& value) {
    return R"({"__identifier": ")" + name + R"(", "__type": ")" + type + R"(", "__value": )" + value + "}";
}

inline std::string reference(const std::string& iid, const std::string& level = "Cave") {
    return R"({"entityIid": ")" + iid + R"(", "levelIid": "iid-)" + level + R"("})";
}

/// At (`x`, 16), with the uid 3.
inline std::string entity(const std::string& kind, const std::string& iid, int x = 0, const std::string& fields = {}) {
    return R"({"__identifier": ")" + kind + R"(", "iid": ")" + iid + R"(", "px": [)" + to_string(x) +
           R"(, 16], "__pivot": [0.5, 1], "width": 16, "height": 8, "defUid": 3, "fieldInstances": [)" + fields + "]}";
}

/// Of 24 x 16 pixels. Its iid is "iid-" and its name.
inline std::string level_with(const std::string& name, const std::string& more) {
    return "{" + more + R"("identifier": ")" + name + R"(", "iid": "iid-)" + name + R"(", "pxWid": 24, "pxHei": 16})";
}

/// Its layers start on its second line.
inline std::string level(const std::string& name, const std::string& layers = {}, const std::string& more = {}) {
    return level_with(name, more + "\"layerInstances\": [\n" + layers + "],");
}

inline std::string level_in_file(const std::string& name, const std::string& file) {
    return level_with(name, R"("layerInstances": null, "externalRelPath": ")" + file + R"(",)");
}

/// Its levels start on line 2.
inline std::string project(const std::string& levels, const std::string& defs = R"("tilesets": [)" + tileset() + "]",
                           const std::string& more = {}) {
    return "{" + more + R"("jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {)" + defs + "}, \"levels\": [\n" +
           levels + "]}\n";
}

}  // namespace kitloft::test::ldtk
