#pragma once

#include "editor/document/Document.h"
#include "editor/run/Session.h"
#include "editor/ui/Rows.h"

namespace cuewire::editor {

/// The objects of the open scene. Renaming and dropping go to the document as edits.
class ObjectModel : public QAbstractItemModel {
    Q_OBJECT

public:
    ObjectModel(Document& document, const Session& session, QObject* parent);

    /// By an object's name or its components' types. The ancestors of what matches stay.
    void setFilter(const QString& filter);
    /// The scene itself for an invalid index.
    Address addressOf(const QModelIndex& index) const;
    QModelIndex indexOf(const Address& object) const;
    const WiringPtr& wiring() const { return m_wiring; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* drag, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* drag, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    void looksChanged();
    /// An event, a variable or a set was dropped on an object.
    void heardDropped(const cuewire::Address& object, const cuewire::AssetPtr& heard);

private:
    void follow();
    void rebuild();
    RowLook lookOf(std::uint32_t row) const;
    void addBadge(RowLook& look, std::uint32_t row) const;
    const std::vector<std::uint32_t>& childrenOf(const QModelIndex& index) const;

    Document& m_document;
    const Session& m_session;
    QStringList m_filter;
    WiringPtr m_wiring;
    /// By object row, with the top last: the children that show, and each one's place among its siblings or -1.
    std::vector<std::vector<std::uint32_t>> m_children;
    std::vector<int> m_places;
    std::set<std::uint32_t> m_troubled;
};

} // namespace cuewire::editor
