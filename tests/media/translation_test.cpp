#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media.hpp>

namespace kitloft {
namespace {

class Translate : public testing::Test {
protected:
    Handle<TranslationCatalog> catalog(const char* language, std::vector<TranslationCatalog::Message> messages) {
        return assets.insert(language, TranslationCatalog{language, "", {}, std::move(messages)});
    }
    static std::string isolated(const std::string& text) { return "\u2068" + text + "\u2069"; }

    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
};

TEST_F(Translate, AHandleThatIsNotReadyGivesTheSource) {
    for (const auto& handle : {Handle<TranslationCatalog>{}, assets.load_now<TranslationCatalog>("missing.po"),
                               assets.load<TranslationCatalog>("loading.po")}) {
        EXPECT_EQ(translate(handle, "Hello, {name}", {{"name", "Ada"}}), "Hello, Ada");
        EXPECT_EQ(translate_in(handle, "door", "Open"), "Open");
        EXPECT_EQ(translate_plural(handle, "a coin", "{count} coins", 1), "a coin");
        EXPECT_EQ(translate_plural_in(handle, "loot", "a coin", "{count} coins", 0), "0 coins");
        EXPECT_FALSE(is_right_to_left(handle));
    }
}

TEST_F(Translate, ATranslationIsNeverAFormatString) {
    const auto de = catalog("de", {{.source = "x", .forms = {"%s %n {a}{b} {c} {} {a b} {{a}} {a"}}});
    EXPECT_EQ(translate(de, "x", {{"a", "{b}"}, {"b", 7U}}), "%s %n {b}7 {c} {} {a b} {{b}} {a");
}

TEST_F(Translate, TheCountFillsItsPlaceholderUnlessAValueDoes) {
    const auto de = catalog("de", {{"", "coin", "coins", {"{count} Taler", "{count} Taler!"}}});
    EXPECT_EQ(translate_plural(de, "coin", "coins", -1), "-1 Taler");
    EXPECT_EQ(translate_plural(de, "coin", "coins", 1000, {{"count", "1.000"}}), "1.000 Taler!");
    EXPECT_EQ(translate_plural(de, "coin", "coins", std::numeric_limits<std::int64_t>::min()),
              "-9223372036854775808 Taler!");
}

TEST_F(Translate, ValuesAreIsolatedOnlyWhereTheyCouldScrambleTheText) {
    const auto ar = catalog("ar", {{.source = "Hi {name}", .forms = {"أهلا {name}"}}});
    EXPECT_EQ(translate(ar, "Hi {name}", {{"name", "Ada!"}}), "أهلا " + isolated("Ada!"));
    EXPECT_EQ(translate(ar, "Hi {name}", {{"name", -5}}), "أهلا " + isolated("-5"));
    EXPECT_EQ(translate(ar, "Hi {name}", {{"name", 12}}), "أهلا 12");
    for (const char* digits : {"٠٩", "۰۹"})
        EXPECT_EQ(translate(ar, "Hi {name}", {{"name", digits}}), std::string{"أهلا "} + digits);
    EXPECT_EQ(translate(ar, "Bye {name}", {{"name", "Ada"}}), "Bye Ada");
    EXPECT_EQ(translate({}, "{name}: 5", {{"name", "ليلى"}}), isolated("ليلى") + ": 5");
}

TEST_F(Translate, AValueCannotLeaveItsIsolate) {
    // Spelled as bytes, since compilers refuse a literal whose direction controls do not pair up.
    const std::string pop{'\xE2', '\x81', '\xA9'};
    const std::string open{'\xE2', '\x81', '\xA7'};
    EXPECT_EQ(translate({}, "{name}!", {{"name", pop + "a" + open + "b"}}), isolated("a" + open + "b" + pop) + "!");
}

TEST(Languages, LocaleNamesBecomeTagsThatKnowTheirDirection) {
    const auto read = [](const char* name) {
        const TranslationCatalog catalog{name, "", {}, {}};
        return catalog.language() + (catalog.right_to_left() ? " rtl" : "");
    };
    for (const auto& [name, tag] : {std::pair{"pt_BR", "pt-BR"},
                                    {"ZH_hant_tw", "zh-Hant-TW"},
                                    {"sr_RS.UTF-8@latin", "sr-Latn-RS"},
                                    {"ca@valencia", "ca-valencia"},
                                    {"de_DE@euro", "de-DE"},
                                    {"es_419", "es-419"},
                                    {"ar_EG", "ar-EG rtl"},
                                    {"he", "he rtl"},
                                    {"pa", "pa"},
                                    {"pa_PK", "pa-PK rtl"},
                                    {"uz-Arab", "uz-Arab rtl"},
                                    {"ks@devanagari", "ks-Deva"},
                                    {"Arabic", ""},
                                    {"en/../x", ""},
                                    {"", ""}}) {
        EXPECT_EQ(read(name), tag);
    }
}

TEST(Languages, ThePlayersFirstReadableLanguageIsChosen) {
    const std::vector<std::string> available{"en", "pt-BR", "pt", "zh_CN", "zh-Hant", "nb", "es-MX", "sr", ""};
    const auto chosen = [&](const std::vector<std::string>& preferred) {
        const std::optional<std::size_t> index = match_language(preferred, available);
        return index ? available[*index] : "none";
    };
    EXPECT_EQ(chosen({"fi", "pt_BR.UTF-8", "en"}), "pt-BR");
    EXPECT_EQ(chosen({"pt-PT"}), "pt");
    EXPECT_EQ(chosen({"es-ES", "en"}), "es-MX");
    EXPECT_EQ(chosen({"zh-TW"}), "zh-Hant");
    EXPECT_EQ(chosen({"zh"}), "zh_CN");
    EXPECT_EQ(chosen({"no"}), "nb");
    EXPECT_EQ(chosen({"sr-Latn", "C", ""}), "none");
}

TEST(Languages, SpanishOfTheAmericasGoesToThoseWhoLiveThere) {
    for (const char* american : {"es-MX", "es_AR", "es-US"})
        EXPECT_EQ(match_language({american}, {"es", "es-ES", "es-419"}), 2U) << american;
    EXPECT_EQ(match_language({"es-419"}, {"es", "es-MX"}), 1U);
    EXPECT_EQ(match_language({"es-MX"}, {"es-419", "es-MX"}), 1U);
    EXPECT_EQ(match_language({"es-ES"}, {"es-419", "es"}), 1U);
}

TEST(PluralForms, OperatorsBindAsInC) {
    const auto form = [](const std::string& expression, std::uint64_t n) {
        const Result<PluralForms> rule = PluralForms::parse("nplurals=32; plural=" + expression);
        return rule ? std::to_string(rule->form_for(n)) : rule.error().message;
    };
    EXPECT_EQ(form("1 + 2 * 3", 0), "7");
    EXPECT_EQ(form("20 - 5 - 3;", 0), "12");
    EXPECT_EQ(form("24 / 4 / 2", 0), "3");
    EXPECT_EQ(form("1 || 0 && 0", 0), "1");
    EXPECT_EQ(form("2 == 1 < 3", 0), "0");
    EXPECT_EQ(form("!n + 1", 0), "2");
    EXPECT_EQ(form("n < 1 ? 4 : n <= 2 ? 5 : n >= 4 ? n > 4 ? 6 : 7 : 8", 4), "7");
    EXPECT_EQ(form("n != 0 && 6 % n == 0", 0), "0");
    EXPECT_EQ(form("1 + 1 / (n - 5000)", 5000), "0");
    EXPECT_EQ(form("n > 1000 ? 32 : 1", 1001), "0");
}

TEST(PluralForms, ARuleThatIsWrongOrEndlessIsRefusedWithItsCause) {
    std::string sum = "nplurals=2; plural=0";
    for (int i = 0; i < 100; ++i) sum += "+0";
    for (const auto& [rule, cause] : std::vector<std::pair<std::string, const char*>>{
             {"", R"(needs "nplurals" at its end)"},
             {"nplurals=0; plural=0;", "at least one form"},
             {"nplurals=33; plural=0;", "more than 32 forms"},
             {"nplurals=2; plural=n;", "chooses form 2 when n is 2"},
             {"nplurals=2; plural=1 % (n - 7);", "divides by zero when n is 7"},
             {"nplurals=2; plural=(n != 1;", R"-(needs ")" before ";")-"},
             {"nplurals=2; plural=n = 1;", R"(needs an operator before "= 1;")"},
             {"nplurals=2; plural=99999999999999999999;", R"(needs "n" or a number)"},
             {"nplurals=2; plural=" + std::string(4000, '('), "64 levels"},
             {"nplurals=2; plural=" + std::string(4000, '!'), "64 levels"},
             {sum, "64 levels"},
             {std::string(4097, ' '), "4096 bytes"}}) {
        const Result<PluralForms> parsed = PluralForms::parse(rule);
        ASSERT_FALSE(parsed) << rule;
        EXPECT_THAT(parsed.error().message, testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace kitloft
