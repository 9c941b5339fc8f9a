#include "widgets/project/breakage_list.h"

#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

namespace rootsig::ui {

BreakageList::BreakageList() : list_(new ListView({tr("Shader")}, 0)) {
    nameControl(list_, "breakage", tr("Shaders that unsaved edits break"));
    list_->wrapColumn();
    list_->setHeaderHidden(true);
    verdict_->setWordWrap(true);
    putBarOver(this, rowOf({verdict_}), verdict_, list_);
    hide();
    connect(list_, &QTreeWidget::itemActivated, this, &BreakageList::goTo);
    connect(list_, &QTreeWidget::itemClicked, this, &BreakageList::goTo);
}

void BreakageList::showBreakage(const std::optional<Breakage>& breakage) {
    shaders_ = breakage ? breakage->shaders : std::vector<BrokenShader>();
    list_->clear();
    for (const BrokenShader& broken : shaders_) {
        const std::string branch = broken.selection.empty() ? "" : " with " + describe(broken.selection);
        auto* item = new QTreeWidgetItem(list_, {qt(broken.shader.message + branch)});
        item->setToolTip(0, tooltip({}, broken.shader.message + branch));
        item->setIcon(0, iconOf(broken.isCertain() ? Severity::Error : Severity::Warning));
        for (const Diagnostic& misfit : broken.misfits)
            item->addChild(new QTreeWidgetItem({qt(misfit.message)}));
    }
    list_->setVisible(!shaders_.empty());
    verdict_->setText(breakage ? qt(describe(*breakage)) : QString());
    setVisible(breakage.has_value());
    emit verdictReached(shaders_.empty() ? QString() : verdict_->text());
}

void BreakageList::goTo(const QTreeWidgetItem* item) {
    const QModelIndex index = list_->indexFromItem(item);
    const bool isMisfit = index.parent().isValid();
    const BrokenShader broken = shaders_[static_cast<size_t>(isMisfit ? index.parent().row() : index.row())];
    emit placeChosen(isMisfit ? broken.misfits[static_cast<size_t>(index.row())].place : broken.shader.place,
                     broken.selection);
}

} // namespace rootsig::ui
