#include "widgets/compare/diff_side.h"

#include "core/picture/pictures.h"

#include <QScopedValueRollback>

namespace rootsig::ui {

DiffSide::DiffSide(const QString& id, const QString& title) {
    nameControl(picture_, id + " picture", title);
    nameControl(tree_, id + " structure", title);
    views_->addWidget(picture_);
    views_->addWidget(tree_);
    QLabel* heading = elidingLabel(title, Qt::ElideMiddle);
    putBarOver(this, rowOf({heading}), heading, views_);
    connect(picture_, &SceneView::wantedWidthChanged, this, &DiffSide::draw);
    connect(picture_, &SceneView::picked, this, &DiffSide::picked);
    connect(tree_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (!isFollowing_)
            emit picked(StructureModel::pathOf(row));
    });
}

void DiffSide::setSignature(const FoundSignature* found, Remarks remarks, std::vector<Variable> variables) {
    const QScopedValueRollback guard(isFollowing_, true);
    found_ = found;
    remarks_ = std::move(remarks);
    variables_ = std::move(variables);
    model_.setSignature(found, remarks_);
    tree_->setPlaceholder(found ? tr("The signature is empty.") : tr("There is no signature."));
    tree_->fitColumns();
    draw();
    showElement({});
}

void DiffSide::setView(View view) {
    view_ = view;
    views_->setCurrentIndex(view == View::Structure ? 1 : 0);
    draw();
}

void DiffSide::showElement(const std::optional<ElementPath>& path) {
    const QScopedValueRollback guard(isFollowing_, true);
    picture_->showElement(path);
    tree_->setCurrentIndex(path ? model_.indexOf(*path) : QModelIndex());
}

Result<picture::Scene> DiffSide::scene() const {
    if (!found_)
        return failure("there is no signature");
    const double width = picture_->wantedWidth();
    return view_ == View::Registers
               ? picture::registersPicture(found_->model(), remarks_, found_->diagnostics, {.variables = variables_},
                                           width)
               : picture::layoutPicture(found_->model(), remarks_, found_->diagnostics, width, variables_);
}

void DiffSide::draw() {
    if (view_ != View::Structure)
        picture_->setScene(scene());
}

} // namespace rootsig::ui
