#include "editor/shell/FolderDialog.h"

#include "cuewire/edit/AssetEdits.h"
#include "cuewire/project/ProjectFolder.h"
#include "cuewire/project/ProjectPlace.h"
#include "editor/shell/Recent.h"
#include "editor/ui/Box.h"
#include "editor/ui/Strings.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace cuewire::editor {
bool holdsFiles(const QString& folder)
{
    return QFileInfo::exists(folder) && (!QFileInfo(folder).isDir() ||
                                         !QDir(folder).isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden));
}

QString projectsFolder()
{
    return QSettings().value("projectsFolder", QDir::home().filePath("Cuewire")).toString();
}

QString typedFolder(const QLineEdit& field)
{
    const QString typed = field.text().trimmed();
    return typed == "~" || typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
}

QLineEdit& addFolderField(Box& box, const QString& key, const QString& caption)
{
    Box& row = box.captioned(key + "-row", caption);
    auto& field = row.item<QLineEdit>(key);
    row.button("browse", FlatButton::Style::Framed, QObject::tr("Browse…")).onClick([&field, caption] {
        if (const QString chosen = QFileDialog::getExistingDirectory(field.window(), caption, typedFolder(field));
            !chosen.isEmpty())
            field.setText(shortPath(chosen));
    });
    return field;
}

std::optional<QString> askForNewFolder(QWidget* parent, const QString& title, const QString& action,
                                       const QString& suggestedName)
{
    const QString lastPlace = projectsFolder();
    QString freeName = suggestedName;
    for (int number = 2; holdsFiles(QDir(lastPlace).filePath(freeName)); ++number)
        freeName = suggestedName + ' ' + QString::number(number);

    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(lineHeight() * 32);
    auto* box = new Box;
    box->boxLayout().setSpacing(8);
    (new QVBoxLayout(&dialog))->addWidget(box);
    auto& name = box->captioned("name-row", QObject::tr("Name")).item<QLineEdit>("name", freeName);
    QLineEdit& place = addFolderField(*box, "place", QObject::tr("Keep it in"));
    place.setText(shortPath(lastPlace));
    TextLabel& verdict = box->text("verdict", {});
    verdict.setFixedHeight(lineHeight() * 2 + 4);
    auto& buttons = box->item<QDialogButtonBox>("buttons");
    QPushButton* accept = buttons.addButton(action, QDialogButtonBox::AcceptRole);
    buttons.addButton(QObject::tr("Cancel"), QDialogButtonBox::RejectRole);
    accept->setDefault(true);

    const auto folder = [&] { return QDir(typedFolder(place)).absoluteFilePath(name.text().trimmed()); };
    const auto judge = [&] {
        QString objection;
        if (const auto checked = checkFileName(name.text().trimmed().toStdString()); !checked)
            objection = qs(checked.error().reason);
        else if (holdsFiles(folder()))
            objection = QObject::tr("%1 already holds files. Choose another name.").arg(shortPath(folder()));
        else if (const auto outer = projectAround(pathFromUtf8(folder().toStdString())))
            objection = QObject::tr("That is inside the project %1. Choose a place outside it.")
                            .arg(shortPath(qs(toUtf8(*outer))));
        verdict.set(objection.isEmpty() ? QObject::tr("Its files will be in %1").arg(shortPath(folder())) : objection,
                    objection.isEmpty() ? Tone::Muted : Tone::Bad);
        accept->setEnabled(objection.isEmpty());
    };
    QObject::connect(&name, &QLineEdit::textChanged, &dialog, judge);
    QObject::connect(&place, &QLineEdit::textChanged, &dialog, judge);
    QObject::connect(&buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(&buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    judge();
    name.selectAll();
    name.setFocus();
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    QSettings().setValue("projectsFolder", QFileInfo(folder()).path());
    return folder();
}

} // namespace cuewire::editor
