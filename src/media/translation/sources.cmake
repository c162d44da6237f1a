target_sources(kitloft_media PRIVATE
    translation/catalog.cpp translation/language_tag.cpp translation/match_language.cpp translation/placeholders.cpp
    translation/plural_forms.cpp translation/translate.cpp)
