#include "editor/shell/Welcome.h"

#include "cuewire/format/Reader.h"
#include "cuewire/project/FileSource.h"
#include "editor/shell/Recent.h"
#include "editor/ui/Rows.h"
#include "editor/ui/Strings.h"

#include <QCoreApplication>
#include <QDir>
#include <QHeaderView>

namespace cuewire::editor {
namespace {

Entry settingsOf(const QString& folder)
{
    auto bytes = FolderSource(pathFromUtf8(folder.toStdString())).read(projectFileName);
    return readAsset({}, Kind::Project, bytes ? std::move(*bytes) : std::string()).root;
}

void declareProjects(Box& box, const char* name, const std::vector<RowLook>& looks,
                     const std::function<void(int)>& choose)
{
    auto& list = box.card(QString(name) + "-card").item<RowTable>(name);
    auto* model = new LookModel(&list);
    model->setRows(looks.size(), [looks](int row, int) { return looks[row]; });
    list.setModel(model);
    list.verticalHeader()->setDefaultSectionSize(controlHeight() + lineHeight() + 2);
    list.setFixedHeight(list.verticalHeader()->defaultSectionSize() * std::min(model->rowCount(), 8));
    list.viewport()->setCursor(Qt::PointingHandCursor);
    list.onChoose(choose);
}

} // namespace

QString samplesFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/cuewire/samples");
}

Welcome::Welcome()
{
    setWindowTitle("Cuewire");
    setGround(Tone::Panel, {}, 0);
    setMinimumWidth(lineHeight() * 76);
    boxLayout().setContentsMargins(lineHeight() * 3, lineHeight() * 2, lineHeight() * 3, lineHeight() * 2);
    boxLayout().setSpacing(8);

    Box& banner = row("banner");
    banner.boxLayout().setSpacing(lineHeight());
    banner.item<QLabel>("logo").setPixmap(
        QIcon(":/icons/cuewire.svg").pixmap(QSize(4, 4) * lineHeight(), devicePixelRatio()));
    Box& words = banner.column("words");
    banner.weigh(1);
    words.text("name", "Cuewire").setFont(scaledFont(2, QFont::DemiBold));
    words.text("motto", tr("Make events, wire them to objects, and watch them fire."), Tone::Muted);

    Box& buttons = row("buttons");
    buttons.boxLayout().setContentsMargins(0, lineHeight(), 0, lineHeight() / 2);
    buttons.boxLayout().setSpacing(8);
    buttons.button("new", FlatButton::Style::Strong, tr("New Project…"), {"plus", Tone::Accent}, Tone::Accent)
        .onClick([this] { Q_EMIT newRequested(); })
        .setShortcut(QKeySequence::New);
    buttons.button("open", FlatButton::Style::Framed, tr("Open Project…"), {"folder", Tone::Text})
        .onClick([this] { Q_EMIT openRequested({}); })
        .setShortcut(QKeySequence::Open);
    buttons.button("import", FlatButton::Style::Framed, tr("Import from Unity…"), {"prefab", Tone::Text})
        .onClick([this] { Q_EMIT importRequested(); });
    buttons.stretch();

    Box& lists = row("lists");
    lists.boxLayout().setSpacing(lineHeight());
    Box& recent = lists.column("left");
    recent.setFixedWidth(lineHeight() * 19);
    declareRecent(recent);
    recent.stretch();
    Box& samples = lists.column("right");
    lists.weigh(1);
    declareSamples(samples);
    samples.stretch();
    stretch();
}

void Welcome::declareRecent(Box& box)
{
    const QStringList folders = recentProjects();
    box.text("recent-heading", tr("Recent projects"), Tone::Muted, TextLabel::Style::Heading);
    if (folders.isEmpty()) {
        box.text("no-recent", tr("None yet. Start a new project, or look round a sample."), Tone::Muted);
        return;
    }
    std::vector<RowLook> looks;
    for (const QString& folder : folders) {
        const QString name = qs(settingsOf(folder).text(Key::Name));
        looks.push_back({.text = name.isEmpty() ? QDir(folder).dirName() : name,
                         .glyph = {"folder"},
                         .secondLine = shortPath(folder),
                         .bold = true});
    }
    declareProjects(box, "recent", looks, [this, folders](int row) { Q_EMIT openRequested(folders[row]); });
}

void Welcome::declareSamples(Box& box)
{
    const QDir samples(samplesFolder());
    const QStringList names = samples.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    if (names.isEmpty())
        return;
    std::vector<RowLook> looks;
    for (const QString& name : names) {
        const Entry settings = settingsOf(samples.filePath(name));
        const QString note = qs(settings.text(Key::Note));
        looks.push_back({.text = qs(settings.text(Key::Name)),
                         .glyph = {"play", Tone::Good},
                         .secondLine = note,
                         .bold = true,
                         .tip = note});
    }
    box.text("samples-heading", tr("Samples, which open as copies"), Tone::Muted, TextLabel::Style::Heading);
    declareProjects(box, "samples", looks, [this, names](int row) { Q_EMIT sampleRequested(names[row]); });
}

} // namespace cuewire::editor
