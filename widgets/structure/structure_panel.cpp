#include "widgets/structure/structure_panel.h"

#include "core/edit/new_signature.h"

#include <QPushButton>
#include <QScopedValueRollback>

#include <set>

namespace rootsig::ui {

StructurePanel::StructurePanel(Workspace& workspace)
    : Panel(workspace), view_(new StructureView(model_)), generate_(new QPushButton(tr("Generate Signature"))) {
    nameControl(view_, "structure", tr("Structure"));
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setDragDropMode(QAbstractItemView::InternalMove);
    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(view_);
    column->addWidget(generate_);
    generate_->hide();
    connect(generate_, &QPushButton::clicked, this, [&workspace] { workspace.writeSignature(generateInSource); });
    setFocusProxy(view_);

    // Queued, since the edit may ask a question, which a drop must not wait for.
    connect(
        &model_, &StructureModel::moveRequested, this,
        [&workspace](const Group& from, const ElementPath& to) {
            workspace.performOnGroup([&](const FoundSignature& found) { return group::move(found.model(), from, to); });
        },
        Qt::QueuedConnection);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StructurePanel::takeSelection);
}

/// From the ranges, since the selection model's own list takes time in the square of their number.
Group StructurePanel::selectedRows() const {
    std::set<ElementPath> paths;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            paths.insert(StructureModel::pathOf(model_.index(row, 0, range.parent())).value());
    return {paths.begin(), paths.end()};
}

void StructurePanel::takeSelection() {
    if (isFollowing_ || !workspace().active())
        return;
    const Group paths = selectedRows();
    std::optional<ElementPath> front = StructureModel::pathOf(view_->currentIndex());
    if (!front || !std::ranges::binary_search(paths, *front))
        front = paths.empty() ? std::nullopt : std::optional(paths.front());
    workspace().active()->select(front, paths);
}

void StructurePanel::refresh() {
    {
        const QScopedValueRollback guard(isFollowing_, true);
        model_.setSignature(workspace().signature(),
                            workspace().active() ? workspace().active()->remarks() : Remarks{});
    }
    view_->fitColumns();
    showSelection();
    const Document* document = workspace().active();
    const bool canGenerate =
        document && !document->signature() && !shadersWithoutSignature(document->snapshot()->analysis).empty();
    generate_->setVisible(canGenerate);
    if (!document)
        view_->setPlaceholder({});
    else if (document->signature())
        view_->setPlaceholder(tr("The signature is empty. Add an element from the toolbar, or type one."));
    else if (canGenerate)
        view_->setPlaceholder(tr("This shader has no root signature. Generate one that binds what it uses, or start "
                                 "one from the toolbar."));
    else
        view_->setPlaceholder(tr("This file has no root signature in its active code."));
}

void StructurePanel::showSelection() {
    const QScopedValueRollback guard(isFollowing_, true);
    const std::optional<ElementPath> path = workspace().selection();
    const QModelIndex index = path ? model_.indexOf(*path) : QModelIndex();
    const Group paths = workspace().selected();
    if (paths == selectedRows())
        return;
    QItemSelection rows;
    for (const ElementPath& each : paths) {
        const QModelIndex row = model_.indexOf(each);
        if (!rows.isEmpty() && rows.back().bottomRight() == row.siblingAtRow(row.row() - 1))
            rows.back() = {rows.back().topLeft(), row};
        else
            rows.select(row, row);
    }
    // Through the view, so that Shift extends from here.
    view_->setCurrentIndex(index);
    view_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    view_->scrollTo(index);
}

} // namespace rootsig::ui
