#include "support/Property.h"
#include "support/Summaries.h"
#include "support/TempFolder.h"
#include "support/TestRunner.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <QTest>

#include <bit>

namespace cuewire::test {
namespace {

std::string rewritten(std::string text, Kind kind = Kind::Scene)
{
    return writeAsset(readAsset({}, kind, asJson(std::move(text))).root);
}

std::string randomText(Dice& dice)
{
    static constexpr std::array pieces{"a",  "from", "struct", " ", "\"",     "\\", "/",      "\n",
                                       "\t", "\x1B", "\x7F",   "ü", "\u2028", "🚪", "<<<<<<<"};
    std::string text;
    while (!dice.oneIn(3) && text.size() < 12)
        text += dice.pick(pieces);
    return text;
}

Data randomData(Dice& dice, int depth)
{
    const std::uint64_t bits = std::uint64_t{dice.roll()} << 32U | dice.roll();
    Data::List items;
    Data members = Data::map({});
    switch (dice.below(depth > 0 ? 9 : 7)) {
    case 0: return dice.below(3);
    case 1: return dice.oneIn(2);
    case 2: return std::bit_cast<std::int64_t>(bits);
    case 3: return std::isfinite(std::bit_cast<double>(bits)) ? std::bit_cast<double>(bits) : 0.5;
    case 4:
        return dice.oneIn(2) ? Data(static_cast<double>(bits >> dice.below(64)))
                             : Data::HugeNumber{"123456789012345678901"};
    case 5: return randomText(dice);
    case 6: return {};
    case 7:
        for (int count = dice.below(4); count > 0; --count)
            items.push_back(randomData(dice, depth - 1));
        return Data::list(items);
    default:
        for (int count = dice.below(4); count > 0; --count)
            members = members.with(randomText(dice), randomData(dice, depth - 1));
        return members;
    }
}

Data randomEntry(Dice& dice, Kind kind);

/// Now and then something else stands where a list or an entry should. It is never what the writer leaves out.
Data randomEntries(Dice& dice, Kind kind)
{
    if (dice.oneIn(12))
        return "stray";
    Data::List entries;
    for (int count = 1 + dice.below(2); count > 0; --count)
        entries.push_back(dice.oneIn(12) ? Data::list({randomData(dice, 1)}) : randomEntry(dice, kind));
    return Data::list(entries);
}

/// As plain data, so that what is compared does not pass through the entries that are being tested.
Data randomEntry(Dice& dice, Kind kind)
{
    Data entry = Data::map({});
    for (const Key key : keysOf(kind)) {
        const KeyInfo& info = infoOf(key);
        if (!dice.oneIn(info.holdsEntries() ? 2 : 3))
            continue;
        Data value = info.holdsEntries() ? randomEntries(dice, info.holds) : randomData(dice, 2);
        for (int count = info.shape == KeyShape::NamedEntries ? dice.below(3) : -1; count >= 0; --count)
            value = value.with(randomText(dice), randomEntries(dice, info.holds));
        if (!info.isDefault(value))
            entry = entry.with(info.name, value);
    }
    while (dice.oneIn(4))
        entry = entry.with("x" + randomText(dice), randomData(dice, 2));
    return entry;
}

} // namespace

class WriterTest : public QObject {
    Q_OBJECT

private slots:
    void thereIsOneLayout()
    {
        const std::string text =
            rewritten("{'objects':[{'components':[{'listeners':[{'responses':[{'args':[{'field':'x','from':'payload'},"
                      "2.0],'method':'m','target':'t','id':'r','enabled':true}],'once':true,'event':'e','id':'l'}],'"
                      "type':'T','properties':{'b':[1,2],'a':'x'},'id':'c'}],'id':'o'}],'id':'s','format':1}");
        QCOMPARE(shown(text), R"({
  "format": 1,
  "id": "s",
  "objects": [
    {
      "id": "o",
      "components": [
        {
          "id": "c",
          "type": "T",
          "properties": {
            "a": "x",
            "b": [1, 2]
          },
          "listeners": [
            {
              "id": "l",
              "event": "e",
              "once": true,
              "responses": [
                { "id": "r", "target": "t", "method": "m", "args": [{ "from": "payload", "field": "x" }, 2.0] }
              ]
            }
          ]
        }
      ]
    }
  ]
}
)");
    }

    void nothingIsDropped_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::newRow("unknown keys") << "[{'id': 'a', 'colour': null, 'tags': {'x': [1, {}]}}]";
        QTest::newRow("wrong shapes") << "[{'id': 7, 'active': 'yes', 'name': ['x'], 'overrides': 3}]";
        QTest::newRow("strays") << "[3, null, {'components': 'none'}, ['x'], {'components': {'a': 1}}]";
        QTest::newRow("stray outputs") << "[{'components': [{'outputs': [1]}, {'outputs': {'a': 1, 'b': [2, {}]}}]}]";
        QTest::newRow("unknown component") << "[{'components': [{'type': 'Mine', 'properties': {'p': 1e300}}]}]";
        QTest::newRow("huge numbers") << "[{'x': [99999999999999999999999, 1e-999]}]";
    }

    void nothingIsDropped()
    {
        QFETCH(QString, objects);
        const std::string text = "{'format': 1, 'objects': " + objects.toStdString() + "}";
        QCOMPARE(jsonOf(*readData(rewritten(text))), jsonOf(*readData(asJson(text))));
    }

    void whatJsonCannotHoldStaysReadable()
    {
        QCOMPARE(jsonOf(std::string("a\xFF\0b", 4)), R"('a\ufffd\ufffdb')");
        QCOMPARE(jsonOf(Data::list({std::nan(""), HUGE_VAL})), "[null,null]");
    }

    void writingThenReadingChangesNothing()
    {
        static constexpr std::array kinds{Kind::Scene, Kind::Scene,    Kind::Scene, Kind::Prefab,
                                          Kind::Event, Kind::Variable, Kind::Set,   Kind::Project};
        QVERIFY(holdsForRandomCases(1500, [](Dice& dice) -> std::string {
            const Kind kind = dice.pick(kinds);
            const Data original = randomEntry(dice, kind).with("format", 1);
            const std::string written = writeAsset(readAsset({}, kind, writeData(original)).root);
            const auto again = readData(written);
            const bool same = again && *again == original && writeAsset(readAsset({}, kind, written).root) == written;
            return same ? "" : writeData(original) + "\nwas written as\n" + written;
        }));
    }
};

CUEWIRE_TEST(WriterTest)

} // namespace cuewire::test

#include "WriterTest.moc"
