#include "facts.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>

#include <nlohmann/json.hpp>

namespace kitloft::tool {
namespace {

using Json = nlohmann::ordered_json;

/// Names come from files, and need not be UTF-8.
std::string dumped(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Without JSON's quotes and brackets, but with its escapes, so that a name cannot command the terminal.
std::string plain(const Json& value) {
    if (value.is_array()) {
        std::string list;
        for (const Json& item : value) list += (list.empty() ? "" : ", ") + plain(item);
        return list;
    }
    const std::string text = dumped(value);
    return value.is_string() ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

void print_facts(const Facts& facts, bool as_json) {
    Json object = Json::object();
    std::size_t widest = 0;
    for (const Fact& fact : facts) {
        object[fact.key] = std::visit([](const auto& value) { return Json(value); }, fact.value);
        widest = std::max(widest, fact.key.size());
    }
    if (as_json) {
        std::cout << dumped(object) << '\n';
        return;
    }
    for (const auto& [key, value] : object.items()) {
        if (!value.empty())
            std::cout << std::left << std::setw(static_cast<int>(widest) + 2) << key << plain(value) << '\n';
    }
}

}  // namespace kitloft::tool
