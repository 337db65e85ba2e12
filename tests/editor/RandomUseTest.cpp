#include "Monkey.h"
#include "Studio.h"

#include "editor/ui/Controls.h"
#include "editor/ui/Strings.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDirIterator>
#include <QMenu>
#include <QTabBar>

namespace cuewire::test {
namespace {

/// Is part of every name. Qt would take its tag for markup, and its ampersand for a mnemonic.
const QString trap = "<i>&z";

QStringList projectsToUse()
{
    QStringList folders;
    for (const QString top : {"/tests/formats", "/assets/samples"}) {
        for (const QFileInfo& folder :
             QDir(CUEWIRE_SOURCE_DIR + top).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (QFile::exists(folder.filePath() + "/cuewire.json"))
                folders << folder.filePath();
        }
    }
    return folders;
}

void openWithTraps(Studio& studio, const QDir& project)
{
    for (QDirIterator files(project.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        QByteArray bytes = studio.fileOnDisk(files.next());
        QString path = project.relativeFilePath(files.filePath());
        if (path.endsWith(".json"))
            bytes.replace("\"note\": \"", "\"note\": \"" + trap.toUtf8());
        if (path.contains(QRegularExpression(R"((scene|prefab|machine|cuewire)\.json$)")))
            bytes = QString(bytes).replace(QRegularExpression("(\n *\"name\": \")"), "\\1" + trap).toUtf8();
        path.replace(QRegularExpression(R"(([^/]+\.\w+\.json)$)"), trap + "\\1");
        studio.writeFile(path, bytes);
    }
    studio.editor().open(studio.folder());
    studio.awaitWorkspace();
}

/// The first text on the screen that Qt would not show as it was typed.
QString misshownText()
{
    QStringList asMarkup;
    QStringList withMnemonics;
    for (const QWidget* widget : QApplication::allWidgets()) {
        if (!widget->isVisible())
            continue;
        asMarkup << widget->toolTip();
        if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->textFormat() != Qt::PlainText)
            asMarkup << label->text();
        if (const auto* view = qobject_cast<const QAbstractItemView*>(widget))
            asMarkup << view->indexAt({9, 9}).data(Qt::ToolTipRole).toString();
        if (const auto* button = qobject_cast<const QAbstractButton*>(widget);
            !dynamic_cast<const editor::FlatButton*>(button) && button)
            withMnemonics << button->text();
        const auto* tabs = qobject_cast<const QTabBar*>(widget);
        for (int tab = 0; tabs && tab < tabs->count(); ++tab) {
            withMnemonics << tabs->tabText(tab);
            asMarkup << tabs->tabToolTip(tab);
        }
        const auto* menu = qobject_cast<const QMenu*>(widget);
        for (const QAction* action : widget->actions()) {
            withMnemonics << action->text();
            asMarkup << (menu && menu->toolTipsVisible() && action->toolTip() != action->iconText() ? action->toolTip()
                                                                                                    : "");
        }
    }
    return (asMarkup.filter("<i>", Qt::CaseInsensitive) + withMnemonics.filter(trap)).value(0);
}

} // namespace

/// CUEWIRE_ACTIONS and CUEWIRE_SEED ask for a longer or another run.
class RandomUseTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void openNothing(const QUrl& /*url*/) {}

private Q_SLOTS:
    void initTestCase()
    {
        QGuiApplication::setQuitOnLastWindowClosed(false);
        for (const char* scheme : {"file", "http", "https"})
            QDesktopServices::setUrlHandler(scheme, this, "openNothing");
    }

    void cleanupTestCase()
    {
        for (const char* scheme : {"file", "http", "https"})
            QDesktopServices::unsetUrlHandler(scheme);
        editor::setPreferredTheme(editor::Theme::Dark);
    }

    void nothingBreaks_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("actions");
        const int asked = qEnvironmentVariableIntValue("CUEWIRE_ACTIONS");
        const int each = asked > 0 ? std::min(asked, 250) : 100;
        int seed = qEnvironmentVariableIntValue("CUEWIRE_SEED");
        for (int left = asked > 0 ? asked : 2 * each; left > 0; left -= each, ++seed)
            QTest::addRow("seed %d", seed) << seed << std::min(left, each);
    }

    void nothingBreaks()
    {
        QFETCH(int, seed);
        QFETCH(int, actions);
        Studio studio;
        // Every second round is on the first project, which has all features.
        const QStringList projects = projectsToUse();
        openWithTraps(studio, projects[seed % 2 == 0 ? 0 : seed / 2 % projects.size()]);
        const QPointer<editor::Document> first = &studio.document();
        const auto before = studio.snapshot();

        Monkey monkey(seed);
        monkey.phrases = {trap + "Name",
                          "",
                          "a",
                          "e",
                          "Hit",
                          "0",
                          "1",
                          "-3",
                          "2,5",
                          "9223372036854775807",
                          "1e300",
                          "self",
                          "/**",
                          "CON",
                          "%1 \"Tür\" 🚪\\",
                          QString(300, 'w')};
        QString misshown;
        int done = 0;
        int inPlay = 0;
        monkey.beforeAction = [&] {
            if (!studio.editor().workspace() || !studio.window().isVisible())
                studio.editor().workspace() ? studio.window().show() : studio.editor().open(studio.folder());
            // Left to chance, a round would seldom see both.
            if (auto* play = qobject_cast<QAbstractButton*>(studio.window().findChild<QWidget*>("play"));
                ++done % 40 == 0)
                play->click();
            inPlay += studio.session().isPlaying() ? 1 : 0;
        };
        QTimer looking;
        looking.callOnTimeout([&] { misshown = misshown.isEmpty() ? misshownText() : misshown; });
        looking.start(30);
        monkey.run(actions);
        QCOMPARE(misshown, "");
        if (!first)
            return;

        QUndoStack& stack = first->undoStack();
        qInfo("%d edits; %d of %d actions in the main window were in play", stack.index(), inPlay, done);
        const int last = stack.index();
        const auto after = studio.snapshot();
        stack.setIndex(0);
        QVERIFY(studio.snapshot() == before);
        stack.setIndex(last);
        QVERIFY(studio.snapshot() == after);
    }
};

CUEWIRE_TEST(RandomUseTest)

} // namespace cuewire::test

#include "RandomUseTest.moc"
