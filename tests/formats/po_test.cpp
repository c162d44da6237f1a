#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/media.hpp>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

std::string po_header(const std::string& language, const std::string& plural_forms = "nplurals=2; plural=n != 1;") {
    return "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\nLanguage: " + language +
           "\\nPlural-Forms: " + plural_forms + "\\n\"\n";
}

constexpr const char* arabic_rule =
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;";

constexpr const char* dutch_po = R"(# A comment, with "quotes".
#, fuzzy
msgid ""
msgstr ""
"Language: nl_BE\n"
"X-Language-Name: Vlaams\n"
"Plural-Forms: nplurals=2; "
"plural=(n != 1);\n"

#. For the translator.
#: game.cpp:12
msgid "Open"
msgstr "Openen"

msgctxt "door"
msgid "Open"
msgstr "Geopend"

#, no-c-format, fuzzy
#| msgid "Quit game"
msgid "Quit"
msgstr "Spel verlaten"

msgid "Empty"
msgstr ""

#, fuzzy
#~ msgid "Old"
#~ msgstr "Oud"

msgid ""
"Two "
"lines"
msgstr ""
"\"Twee\"\t\\\n"
"r\145g\x65ls #1"

msgid "{count} coin"
msgid_plural "{count} coins"
msgstr[0] ""
msgstr[1] "{count} munten"
)";

class Po : public testing::Test, public Files {
protected:
    Handle<TranslationCatalog> open(const std::string& text) { return load<TranslationCatalog>("a.po", text); }
    Error refusal(const std::string& text) { return error<TranslationCatalog>("a.po", text); }
};

TEST_F(Po, ReadsTheSameHoweverItWasSaved) {
    std::vector<std::string> texts = as_people_save_it(dutch_po);
    texts.insert(texts.end(), {dutch_po, replaced(dutch_po, "\n", "\r"), replaced(dutch_po, "\n", " \t\n  ")});
    for (const std::string& text : texts) {
        const auto nl = open(text);
        ASSERT_TRUE(nl.ready());
        EXPECT_EQ(nl->language(), "nl-BE");
        EXPECT_EQ(nl->language_name(), "Vlaams");
        EXPECT_EQ(translate(nl, "Open"), "Openen");
        EXPECT_EQ(translate_in(nl, "door", "Open"), "Geopend");
        EXPECT_EQ(translate(nl, "Two lines"), "\"Twee\"\t\\\nregels #1");
        EXPECT_EQ(translate_plural(nl, "{count} coin", "{count} coins", 3), "3 munten");
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Po, FuzzyObsoleteAndEmptyEntriesGiveTheSource) {
    const auto nl = open(dutch_po);
    for (const char* text : {"Quit", "Old", "Empty", "Absent", ""}) EXPECT_EQ(translate(nl, text), text);
    EXPECT_EQ(translate_in(nl, "chest", "Open"), "Open");
    EXPECT_EQ(translate_plural(nl, "{count} coin", "{count} coins", 1), "1 coin");
    EXPECT_EQ(nl->messages().size(), 6U);
}

TEST_F(Po, FlagsMayBeOnTheNewerKindOfLine) {
    EXPECT_EQ(translate(open(replaced(dutch_po, "#, no-c-format, ", "#, no-c-format\n#= ")), "Quit"), "Quit");
}

TEST_F(Po, ArabicHasSixFormsAndMaySayOneNumberInWords) {
    const auto ar = open(po_header("ar", arabic_rule) + R"(msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "لا أيام"
msgstr[1] "يوم"
msgstr[2] "يومان"
msgstr[3] "{count} أيام"
msgstr[4] "{count} يوما"
msgstr[5] "{count} يوم")");
    std::vector<std::string> texts;
    for (const int count : {0, 1, 2, 103, 11, 100}) texts.push_back(translate_plural(ar, "{count} day", "", count));
    EXPECT_THAT(texts, ElementsAre("لا أيام", "يوم", "يومان", "103 أيام", "11 يوما", "100 يوم"));
    EXPECT_TRUE(is_right_to_left(ar));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Po, ATemplateFromXgettextLoadsQuietly) {
    const auto en = open(replaced(po_header("", "nplurals=INTEGER; plural=EXPRESSION;"), "UTF-8", "CHARSET") +
                         R"(msgid "é" msgid_plural "és" msgstr[0] "" msgstr[1] "")");
    EXPECT_EQ(translate_plural(en, "é", "és", 2), "és");
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Po, MistakesOfTranslationAreWarnedOfWithTheirLines) {
    const auto ru = open(po_header("ru", "nplurals=3; plural=n%10==1 ? 0 : n%10<5 ? 1 : 2;") +
                         R"(msgid "Hi {name}" msgstr "Привет, {имя}"
msgid "Go" msgstr "{where}"
msgid "{count} day" msgid_plural "{count} days" msgstr[0] "день" msgstr[1] "{count} дня"
msgid "Go" msgstr "Иди"
msgid "{a} {b}" msgstr "{b} {a} {b}")");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(a.po:3: "Hi {name}" has "{name}", but its translation does not)"),
                                      HasSubstr(R"(a.po:4: "Go" has no "{where}", but its translation does)"),
                                      HasSubstr("a.po:5: \"{count} day\" has 2 plural forms, but the language has 3"),
                                      HasSubstr(R"(has "{count}", but msgstr[0] does not)"),
                                      HasSubstr("a.po:6: \"Go\" repeats the entry at line 4")));
    EXPECT_EQ(translate(ru, "Go"), "{where}");
    EXPECT_EQ(translate_plural(ru, "{count} day", "{count} days", 7), "7 days");
}

TEST_F(Po, WhatTheHeaderLacksIsWarnedOf) {
    open(R"(msgid "a" msgid_plural "b" msgstr[0] "c" msgstr[1] "d")");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("no Plural-Forms"), HasSubstr("Language is \"\"")));
}

TEST_F(Po, WarningsAreBounded) {
    std::string text = po_header("de");
    for (int i = 0; i < 151; ++i) text += "msgid \"a\" msgstr \"b\"\n";
    open(text);
    ASSERT_EQ(warnings.size(), 101U);
    EXPECT_THAT(warnings.back(), HasSubstr("50 more warnings"));
}

TEST_F(Po, AnotherCharsetIsRefusedByNameUnlessItMakesNoDifference) {
    const std::string latin = replaced(po_header("de"), "UTF-8", "ISO-8859-1");
    EXPECT_THAT(refusal(latin + "msgid \"Big\" msgstr \"Gro\xDF\"").message,
                AllOf(HasSubstr("ISO-8859-1"), HasSubstr("msgconv")));
    // The second byte of this Shift JIS character is a backslash.
    EXPECT_THAT(refusal(replaced(latin, "ISO-8859-1", "Shift_JIS") + "msgid \"a\" msgstr \"\x95\x5C\"").message,
                HasSubstr("Shift_JIS"));
    EXPECT_THAT(refusal(po_header("de") + "msgid \"Big\" msgstr \"Gro\xDF\"").message,
                StartsWith("a.po:3: this entry is not UTF-8"));
    EXPECT_THAT(refusal(as_people_save_it(dutch_po).back().substr(2)).message, HasSubstr("UTF-16"));
    EXPECT_EQ(translate(open(latin + R"(msgid "Big" msgstr "Gross")"), "Big"), "Gross");
    EXPECT_EQ(translate(open("\xEF\xBB\xBF" + latin + R"(msgid "Big" msgstr "Groß")"), "Big"), "Groß");
}

TEST_F(Po, ABrokenFileIsRefusedWithItsLineAndCause) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "a.po: the file is empty"},
             {"<html>", "a.po: this is not a gettext .po file"},
             {"\xDE\x12\x04\x95", "a.po: this is a compiled gettext catalog"},
             {"msgid \"a\"\nmsgstr \"b\nmsgid", "a.po:2: a text has no closing quote"},
             {"msgid \"a\"\nmsgstr \"say \"hi\"\"", "a.po:2: expected the end of the line"},
             {"msgid \"a\"\nmsgstr “b”", "a.po:2: expected a text"},
             {"msgid \"a\"\n\nmsgid \"b\"", "a.po:3: expected msgstr"},
             {"msgid \"a\"\nmsgstr \"\\u00e9\"", "a.po:2: a backslash before \"u\""},
             {"msgid \"a\"\nmsgstr[0] \"b\"", "a.po:2: msgstr has an index"},
             {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"c\"", "a.po:3: expected [0]"},
             {"msgid \"a\"\n<<<<<<< HEAD\n", "a.po:2: the file has a merge conflict"},
             {"msgid \"a\"\n", "a.po:1: the file is cut short"},
             {"\n" + po_header("de", "nplurals=2; plural=1/n;"), "a.po:2: Plural-Forms divides by zero"}}) {
        EXPECT_THAT(refusal(text).message, StartsWith(cause));
    }
}

TEST_F(Po, EveryPrefixLoadsOrIsSaidToBeWrong) {
    const std::string whole = dutch_po;
    for (std::size_t kept = 0; kept < whole.size(); ++kept) {
        const auto cut = attempt<TranslationCatalog>("a.po", whole.substr(0, kept));
        if (cut.ready()) {
            EXPECT_THAT(translate(cut, "Open"), testing::AnyOf("Open", "Openen"));
        } else {
            EXPECT_EQ(cut.error()->code, ErrorCode::bad_data) << cut.error()->message;
        }
    }
}

TEST_F(Po, SavingReloadsAndABrokenSaveKeepsTheOldTexts) {
    const auto nl = open(dutch_po);
    save("a.po", replaced(dutch_po, "Openen", "Doe open"));
    EXPECT_EQ(translate(nl, "Open"), "Doe open");
    save("a.po", "msgid");
    EXPECT_EQ(translate(nl, "Open"), "Doe open");
    EXPECT_NE(nl.error(), nullptr);
}

TEST_F(Po, CountsInTheBudgetForItsTextsAndNotItsComments) {
    const auto de = open(po_header("de") + "# " + std::string(50000, 'c') + "\nmsgid \"a\" msgstr \"" +
                         std::string(5000, 'b') + '"');
    EXPECT_THAT(assets.stats().resident_bytes, AllOf(testing::Gt(5000U), testing::Lt(12000U)));
}

TEST(PoLimits, ALargerFileIsRefusedByTheLimitsName) {
    Files files{{.translation_file_bytes = 100}};
    const Error error = files.error<TranslationCatalog>("a.po", dutch_po);
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, HasSubstr("FormatLimits::translation_file_bytes"));
}

}  // namespace
}  // namespace kitloft::test
