#include "widgets/structure/properties_panel.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/ide/structure_rows.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"

#include <QScrollArea>

namespace rootsig::ui {
namespace {

QString titleOf(const Signature& signature, const ElementPath& path) {
    const Element& element = signature.at(path);
    if (element.isKindUnknown)
        return "<b>" + capitalized(escaped(describeElement(signature, path))) + "</b>";
    const QString label = "<b>" + escaped(specOf(element.kind).label) + "</b>";
    const size_t index = parameterIndices(signature)[path.element];
    if (path.range)
        return QObject::tr("%1 in root parameter %2").arg(label).arg(index);
    return isParameter(element.kind)
               ? QObject::tr("%1, root parameter %2, %3").arg(label).arg(index).arg(qt(describeCost(element)))
               : label;
}

QString titleOf(const Signature& signature, const Group& paths) {
    const bool areRanges =
        std::ranges::all_of(paths, [&](const ElementPath& path) { return isRange(signature.at(path).kind); });
    return QObject::tr("<b>%1</b>, changed together").arg(qt(counted(paths.size(), areRanges ? "range" : "element")));
}

} // namespace

void revealSelection(Workspace& workspace) {
    if (workspace.active())
        workspace.active()->flush();
    if (const FoundSignature* found = workspace.signature())
        workspace.reveal(found->placeOf(workspace.selection()));
}

PropertiesPanel::PropertiesPanel(Workspace& workspace)
    : Panel(workspace), title_(new QLabel), origin_(hintLabel()),
      goToOrigin_(toolButton(tr("Go There"), this, [&workspace] { revealSelection(workspace); })),
      unknowns_(hintLabel()), placeholder_(hintLabel(tr("Select an element to see and change its fields."))) {
    title_->setTextFormat(Qt::RichText);
    title_->setWordWrap(true);
    title_->setContentsMargins(8, 6, 8, 2);
    placeholder_->setAlignment(Qt::AlignCenter);
    placeholder_->setMargin(16);
    auto* content = new QWidget;
    forms_ = columnIn(content);
    forms_->addWidget(title_);
    QHBoxLayout* originRow = rowOf({origin_, goToOrigin_});
    originRow->setContentsMargins(8, 0, 8, 2);
    originRow->setStretch(0, 1);
    forms_->addLayout(originRow);
    unknowns_->setObjectName("unknowns");
    unknowns_->setContentsMargins(8, 0, 8, 4);
    unknowns_->setAlignment(Qt::AlignTop);
    forms_->addWidget(unknowns_);
    forms_->addWidget(placeholder_, 1);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(content);
    columnIn(this)->addWidget(scroller);
}

void PropertiesPanel::showOrigin(const FoundSignature& found, const ElementPath& path) {
    const Segment& segment = segmentOf(found, path);
    const Place place = found.placeOf(path);
    const bool isElsewhere = isInAnotherMacro(found, segment) || !workspace().active()->snapshot()->holds(place);
    origin_->setVisible(isElsewhere);
    goToOrigin_->setVisible(isElsewhere);
    if (!isElsewhere)
        return;
    origin_->setText(
        qt(formatted("From {}{}, line {}", segment.macro.empty() ? "" : formatted("the macro {} in ", segment.macro),
                     fileNameOf(place.file->path()), place.file->lineColumn(place.span.begin).line)));
}

ElementForm* PropertiesPanel::formFor(const Signature& signature, const Group& paths) {
    FormShape shape{{}, paths.size() > 1, signature.dialect.version, signature.dialect.compiler};
    for (const ElementPath& path : paths) {
        if (signature.at(path).isKindUnknown)
            return nullptr;
        shape.kinds.insert(signature.at(path).kind);
    }
    if (shape.fields().empty())
        return nullptr;
    ElementForm*& made = made_[shape];
    if (!made)
        forms_->addWidget(made = new ElementForm(workspace(), shape), 1);
    return made;
}

void PropertiesPanel::refresh() {
    const FoundSignature* found = workspace().signature();
    const Group paths = found ? editedAmong(found->model(), workspace().selected()) : Group();
    ElementForm* form = paths.empty() ? nullptr : formFor(found->model(), paths);
    if (form)
        form->showSelected(*workspace().active());
    if (paths.size() == 1) {
        title_->setText(titleOf(found->model(), paths.front()));
        showOrigin(*found, paths.front());
        unknowns_->setText(qt(whyUnknown(*found, paths.front())).join('\n'));
    } else {
        title_->setText(paths.empty() ? QString() : titleOf(found->model(), paths));
        origin_->hide();
        goToOrigin_->hide();
        unknowns_->setText(paths.empty() || form ? QString() : tr("They have no field that can be changed together."));
    }
    unknowns_->setVisible(!unknowns_->text().isEmpty());
    forms_->setStretchFactor(unknowns_, form ? 0 : 1);
    title_->setVisible(!paths.empty());
    placeholder_->setVisible(paths.empty());
    ElementForm* old = std::exchange(current_, form);
    if (form == old)
        return;
    if (form)
        form->show();
    if (form && old && old->isAncestorOf(window()->focusWidget()))
        if (auto* same = form->findChild<QWidget*>(window()->focusWidget()->objectName()))
            same->setFocus();
    if (old)
        old->hide();
}

} // namespace rootsig::ui
