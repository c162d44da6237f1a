#pragma once

#include <span>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/media/plural_forms.hpp>

#include "formats/po/entry_reader.hpp"

namespace kitloft::detail {

/// Warns of repeated entries, of a wrong number of plural forms, and of placeholders that differ from the source's.
void check_po_entries(LoadContext& in, std::span<const PoEntry> entries, const PluralForms& plural_forms);

}  // namespace kitloft::detail
