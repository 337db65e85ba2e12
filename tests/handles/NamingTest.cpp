#include "cuewire/core/Text.h"
#include "cuewire/generate/CppText.h"
#include "support/Property.h"
#include "support/TestRunner.h"

#include <QTest>

#include <set>

namespace cuewire::test {

class NamingTest : public QObject {
    Q_OBJECT

    using Names = std::vector<std::string>;

    static Names identifiers(const std::vector<cpp::Named>& all) { return cpp::identifiersFor(all); }

private Q_SLOTS:
    void spellsANameInCamelCase()
    {
        const std::pair<const char*, const char*> cases[] = {{"PlayerHurt", "playerHurt"},
                                                             {"player hurt", "playerHurt"},
                                                             {"PLAYER_HURT", "playerHurt"},
                                                             {"HUDShown", "hudShown"},
                                                             {"HP", "hp"},
                                                             {"level2Done", "level2Done"},
                                                             {"2nd wave", "_2ndWave"},
                                                             {"New", "new_"},
                                                             {"Min", "min_"},
                                                             {"__init__", "init"},
                                                             {"Урон", "Урон"},
                                                             {"🔥 fire*/", "fire"},
                                                             {"caf\xE9 x", "cafX"}};
        for (const auto& [name, wanted] : cases)
            QCOMPARE(identifiers({{name, "Events", "id"}}), Names{wanted});
        QVERIFY(identifiers({{"🔥", "", "id"}})[0].starts_with("unnamed_"));
    }

    void qualifiesAllThatClash()
    {
        QCOMPARE(identifiers({{"Hit", "", "a"}, {"hit", "Enemies/Big", "b"}, {"Miss", "", "c"}}),
                 (Names{"hit_top", "hit_enemiesBig", "miss"}));
        QCOMPARE(identifiers({{"and", "eq", "a"}, {"and", "x", "b"}}), (Names{"and_eq_", "and_x"}));
        const Names three = identifiers({{"a b", "", "1"}, {"a-b", "", "2"}, {"aB", "", "3"}});
        QCOMPARE(identifiers({{"aB", "", "3"}, {"a-b", "", "2"}}), (Names{three[2], three[1]}));
    }

    void anyNamesGiveDistinctIdentifiers()
    {
        const std::array pieces{"a", "A", "1", " ", "_", "é", "\xE9", "🔥", "and", "eq", "top", "*/"};
        QVERIFY(holdsForRandomCases(200, [&](Dice& dice) {
            std::set<std::string> names;
            for (int count = dice.below(20); count > 0; --count)
                names.insert(std::string(dice.pick(pieces)) + dice.pick(pieces) + dice.pick(pieces));
            std::vector<cpp::Named> named;
            named.reserve(names.size());
            for (const std::string& name : names)
                named.push_back({name, dice.pick(pieces), name});
            const Names made = identifiers(named);
            const bool holds = std::set(made.begin(), made.end()).size() == names.size() &&
                               std::ranges::all_of(made, cpp::isNamespace);
            return holds ? std::string() : joined(made, " ");
        }));
    }

    void knowsANamespace()
    {
        for (const char* good : {"game", "Studio::my_game2"})
            QVERIFY2(cpp::isNamespace(good), good);
        for (const char* bad : {"", "::a", "a::", "a:b", "2d", "my game", "class", "a::std", "a{}"})
            QVERIFY2(!cpp::isNamespace(bad), bad);
    }

    void keepsTextAsText()
    {
        QCOMPARE(cpp::literal("a\"\\\né1?"), R"("a\042\134\012\303\2511\077")");
        QCOMPARE(cpp::commentText("it’s\r\n#x\xFF"), "it’s  #x ");
    }
};

CUEWIRE_TEST(NamingTest)

} // namespace cuewire::test

#include "NamingTest.moc"
