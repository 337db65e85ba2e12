#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// The project's folders and assets. Renaming and dropping go to the document as edits.
class AssetModel : public QAbstractItemModel {
    Q_OBJECT

public:
    AssetModel(Document& document, const Session& session, QObject* parent);

    /// By name, type or bus.
    void setFilter(const QString& filter);
    /// Empty for the top.
    const std::string& pathOf(const QModelIndex& index) const { return itemAt(index).path; }
    bool isFolder(const QModelIndex& index) const { return itemAt(index).isFolder; }
    /// The folder itself, or the one that the asset is in.
    std::string folderAt(const QModelIndex& index) const;
    QModelIndex indexOf(const std::string& path) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* drag, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    /// Counts or marks have changed, but no row has come or gone.
    void looksChanged();

private:
    struct Item {
        std::string path;
        bool isFolder = true;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children = {};
    };

    const Item& itemAt(const QModelIndex& index) const { return m_items[index.isValid() ? index.internalId() : 0]; }
    void follow(const Edits& edits);
    void insertFile(const Asset& asset);
    void removeFile(const std::string& path);
    void numberChildren(std::size_t parent);
    void rebuild();
    std::size_t addItem(const std::string& path, bool isFolder);
    RowLook lookOf(const Item& item) const;
    QString detailOf(const Asset& asset) const;
    bool moveFile(const QString& label, const std::string& path, const std::string& folder, const std::string& name);

    Document& m_document;
    const Session& m_session;
    QStringList m_filter;
    /// The first is the top.
    std::vector<Item> m_items;
    std::map<std::string, std::size_t> m_byPath;
};

} // namespace cuewire::editor
