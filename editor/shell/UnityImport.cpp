#include "editor/shell/UnityImport.h"

#include "cuewire/core/Text.h"
#include "cuewire/unity/Folders.h"
#include "editor/document/Personal.h"
#include "editor/playing/Loading.h"
#include "editor/shell/FolderDialog.h"
#include "editor/shell/Recent.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTextBrowser>

namespace cuewire::editor {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, const QString& openFolder) : QDialog(parent)
    {
        setWindowTitle(tr("Import from Unity"));
        setMinimumWidth(lineHeight() * 38);
        auto* box = new Box;
        box->boxLayout().setSpacing(8);
        box->setCaptionWidth(6.5);
        (new QVBoxLayout(this))->addWidget(box);
        box->text(
            "purpose",
            tr("Brings along the events, scenes and prefabs with all their links. The Unity project is only read."),
            Tone::Muted);
        m_source = &addFolderField(*box, "source", tr("Unity project"));
        m_source->setPlaceholderText(tr("The folder that holds Assets"));
        m_destination = &addFolderField(*box, "destination", tr("Import into"));
        m_scripts = &addFolderField(*box, "scripts", tr("More scripts"));
        m_scripts->setPlaceholderText(tr("Optional: the source of a package that it lacks"));
        m_verdict = &box->text("verdict", {});
        m_verdict->setFixedHeight(lineHeight() * 3 + 4);
        auto& buttons = box->item<QDialogButtonBox>("buttons");
        m_accept = buttons.addButton(tr("Import"), QDialogButtonBox::AcceptRole);
        m_accept->setDefault(true);
        buttons.addButton(tr("Cancel"), QDialogButtonBox::RejectRole);

        if (!openFolder.isEmpty() && unity::holdsImport(pathOf(openFolder))) {
            const QStringList last = QSettings().value(settingFor(openFolder)).toStringList();
            m_source->setText(last.value(0));
            m_scripts->setText(last.value(1));
            m_destination->setText(shortPath(openFolder));
        }
        for (QLineEdit* field : {m_source, m_destination, m_scripts})
            connect(field, &QLineEdit::textChanged, this, &ImportDialog::judge);
        connect(&buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(&buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        judge();
        m_source->setFocus();
    }

    static std::filesystem::path pathOf(const QString& folder) { return pathFromUtf8(folder.toStdString()); }

    Result<unity::UnityFolder> source() const
    {
        std::vector<std::filesystem::path> scripts;
        if (const QString folder = typedFolder(*m_scripts); !folder.isEmpty())
            scripts.push_back(pathOf(folder));
        return unity::UnityFolder::open(pathOf(typedFolder(*m_source)), scripts);
    }

    QString destination() const
    {
        const QString typed = typedFolder(*m_destination);
        return typed.isEmpty() ? QDir(projectsFolder()).filePath(QDir(typedFolder(*m_source)).dirName()) : typed;
    }

    void remember() const
    {
        QSettings().setValue(settingFor(destination()), QStringList{m_source->text(), m_scripts->text()});
    }

private:
    static QString settingFor(const QString& folder) { return "unityImport/" + projectKey(pathOf(folder)); }

    void judge()
    {
        const auto opened = source();
        const auto fits = opened ? opened->checkDestination(pathOf(destination())) : opened.error();
        const bool isEmpty = typedFolder(*m_source).isEmpty();
        const QString shown = shortPath(destination());
        const bool isUpdate = unity::holdsImport(pathOf(destination()));
        const bool isTaken = !isUpdate && holdsFiles(destination());
        m_destination->setPlaceholderText(opened && !isEmpty ? shown : tr("A new folder, or an earlier import"));
        m_accept->setEnabled(!isEmpty && fits && !isTaken);
        if (isEmpty)
            m_verdict->set({}, Tone::Muted);
        else if (!fits)
            m_verdict->set(qs(fits.error().reason), Tone::Bad);
        else if (isTaken)
            m_verdict->set(tr("%1 already holds files. Choose a new or empty folder.").arg(shown), Tone::Bad);
        else if (isUpdate)
            m_verdict->set(tr("This updates the import in %1. You are asked before any edit is replaced.").arg(shown),
                           Tone::Muted);
        else
            m_verdict->set(tr("Its files will be in %1").arg(shown), Tone::Muted);
    }

    QLineEdit* m_source;
    QLineEdit* m_destination;
    QLineEdit* m_scripts;
    TextLabel* m_verdict;
    QPushButton* m_accept;
};

std::optional<unity::OnConflict> askAboutConflicts(QWidget* parent, const std::vector<std::string>& paths)
{
    constexpr std::size_t mostNamed = 8;
    std::string list = joined(std::span(paths).first(std::min(paths.size(), mostNamed)), "\n");
    if (paths.size() > mostNamed)
        list += "\nand " + std::to_string(paths.size() - mostNamed) + " more";
    const int answer =
        ask(parent, QObject::tr("%1 changed both here and in Unity.").arg(qs(counted(paths.size(), "file"))),
            qs(list) + QObject::tr("\n\nKeeping your edits leaves Unity's changes out of these files."),
            {{QObject::tr("Keep My Edits")},
             {QObject::tr("Replace Them"), QMessageBox::DestructiveRole},
             {QObject::tr("Cancel"), QMessageBox::RejectRole}});
    if (answer < 0)
        return std::nullopt;
    return answer == 0 ? unity::OnConflict::KeepEdits : unity::OnConflict::Overwrite;
}

} // namespace

std::optional<FinishedImport> importFromUnity(QWidget* parent, const Catalog& catalog, const QString& openFolder)
{
    ImportDialog dialog(parent, openFolder);
    const auto source = dialog.exec() == QDialog::Accepted ? dialog.source() : Refusal{};
    if (!source)
        return std::nullopt;
    std::optional<unity::Imported> imported;
    if (!runWithProgress(parent, QObject::tr("Reading the Unity project…"), [&](const Project::Progress& progress) {
            imported = unity::importProject(*source, catalog, progress);
        }))
        return std::nullopt;

    const std::filesystem::path destination = ImportDialog::pathOf(dialog.destination());
    auto written = unity::writeImport(*imported, destination);
    if (!written && !written.error().conflicts.empty()) {
        const auto choice = askAboutConflicts(parent, written.error().conflicts);
        if (!choice)
            return std::nullopt;
        written = unity::writeImport(*imported, destination, *choice);
    }
    if (!written) {
        warn(parent, QObject::tr("The import could not be written."), qs(written.error().reason));
        return std::nullopt;
    }
    dialog.remember();
    return FinishedImport{dialog.destination(), qs(written->text() + '\n' + imported->report.text())};
}

void showImportReport(QWidget& parent, const QString& report)
{
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Import Report"));
    dialog->resize(lineHeight() * 44, lineHeight() * 30);
    auto* box = new Box;
    box->boxLayout().setSpacing(8);
    (new QVBoxLayout(dialog))->addWidget(box);
    auto& page = box->item<QTextBrowser>("import-report");
    QTextCursor cursor(page.document());
    for (const QString& line : report.split('\n')) {
        QTextCharFormat look;
        look.setFontWeight(line.startsWith(' ') ? QFont::Normal : QFont::DemiBold);
        QTextBlockFormat block;
        block.setLeftMargin(line.startsWith(' ') ? lineHeight() : 0);
        cursor.setBlockFormat(block);
        cursor.insertText(line.trimmed() + '\n', look);
    }
    page.moveCursor(QTextCursor::Start);
    box->text(
        "where",
        QObject::tr("Links that are broken in Unity are in Problems. This report is also in the project's folder."),
        Tone::Muted);
    auto& buttons = box->item<QDialogButtonBox>("buttons");
    buttons.addButton(QObject::tr("Close"), QDialogButtonBox::AcceptRole)->setFocus();
    QObject::connect(&buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    dialog->open();
}

} // namespace cuewire::editor
