#include "widgets/panels/status_strip.h"

#include "core/base/format.h"
#include "core/model/layout.h"
#include "core/model/unknowns.h"
#include "core/rules/requirements.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/panels/problems_panel.h"

#include <QPainter>

namespace rootsig::ui {
namespace {

/// A local signature has a shader record to fill instead of the root.
struct Budget {
    uint64_t used;
    uint64_t available;
    std::string_view unit;
};

Budget budgetOf(const Signature& signature) {
    if (!isLocal(signature))
        return {dwordCost(signature), maxRootDwords, "DWORDs"};
    const uint64_t used = shaderRecordOf(signature).argumentBytes();
    const uint64_t room = maxShaderRecordBytes - shaderIdentifierBytes;
    // A node's arguments have no limit.
    return {used, signature.isForNodes ? std::max(used, room) : room, "record bytes"};
}

} // namespace

StatusStrip::StatusStrip(Workspace& workspace)
    : Panel(workspace), size_(plainLabel()), needs_(elidingLabel()), problemIcon_(new QLabel), problems_(plainLabel()) {
    meter_->setFixedSize(130, 12);
    meter_->setObjectName("meter");
    meter_->installEventFilter(this);
    size_->setObjectName("size");
    needs_->setContentsMargins(14, 0, 14, 0);
    problems_->setObjectName("problem count");
    problems_->setToolTip(tr("Show the problems"));
    for (QLabel* part : {problemIcon_, problems_}) {
        part->setCursor(Qt::PointingHandCursor);
        part->installEventFilter(this);
    }
    setLayout(rowOf({meter_, size_, needs_, problemIcon_, problems_}, 2));
    setInSight(true);
}

void StatusStrip::refresh() {
    const FoundSignature* found = workspace().signature();
    for (QWidget* part : std::initializer_list<QWidget*>{meter_, size_, needs_})
        part->setVisible(found != nullptr);
    if (found) {
        const Budget budget = budgetOf(found->model());
        size_->setText(qt(formatted(
            "{}{} of {} {}{}", costQualifier(isCostKnown(found->model())), budget.used, budget.available, budget.unit,
            budget.used > budget.available ? formatted(", {} over", budget.used - budget.available) : "")));
        QStringList levels;
        QString causes;
        for (const NeedInWords& need : describeRequirements(found->model())) {
            levels << qt(formatted("{} {}", need.subject, need.level));
            causes +=
                tooltip(capitalized(levels.back()).toStdString(),
                        need.cause.empty() ? "The lowest there is." : formatted("Because of the {}.", need.cause));
        }
        needs_->setText(
            (found->model().hasUnknowns() ? tr("Needs at least %1") : tr("Needs %1")).arg(levels.join(", ")));
        needs_->setToolTip(causes);
        meter_->update();
    }
    const std::vector<Diagnostic> problems =
        workspace().active() ? problemsOf(*workspace().active()) : std::vector<Diagnostic>{};
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        const auto count = static_cast<uint64_t>(std::ranges::count(problems, severity, &Diagnostic::severity));
        if (count != 0 && counts.empty())
            problemIcon_->setPixmap(iconOf(severity).pixmap(14));
        if (count != 0)
            counts.push_back(counted(count, nameOf(severity)));
    }
    problemIcon_->setVisible(!counts.empty());
    problems_->setText(counts.empty() && workspace().active() ? tr("No problems") : qt(joined(counts, ", ")));
}

void StatusStrip::paintMeter() {
    const FoundSignature* found = workspace().signature();
    if (!found)
        return;
    const Signature& signature = found->model();
    const Budget budget = budgetOf(signature);
    const QRectF bar = QRectF(meter_->rect()).adjusted(1, 1, -1, -1);
    const double unit = bar.width() / static_cast<double>(std::max(budget.used, budget.available));
    const double perDword = unit * (isLocal(signature) ? 4 : 1);
    QPainter painter(meter_);
    painter.fillRect(bar, palette().base());
    double left = bar.left();
    for (size_t index = 0; index < signature.elements.size() && left < bar.right(); ++index) {
        const Element& element = signature.elements[index];
        const double width = static_cast<double>(dwordCost(element)) * perDword;
        const bool selected = workspace().selection() && workspace().selection()->element == index;
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()),
                         selected ? palette().color(QPalette::Text) : colorOf(element.kind));
        // Neighbours of one kind have one colour.
        if (left > bar.left())
            painter.fillRect(QRectF(left, bar.top(), 0.5, bar.height()), palette().base());
        left += width;
    }
    const double limit = bar.left() + static_cast<double>(budget.available) * unit;
    painter.fillRect(QRectF(limit, bar.top(), bar.right() - limit, bar.height()), colorOf(Severity::Error));
    painter.fillRect(QRectF(limit, bar.top(), bar.right() - limit, bar.height()),
                     QBrush(palette().color(QPalette::Base), Qt::BDiagPattern));
    painter.setPen(mutedColor());
    painter.drawRect(meter_->rect().adjusted(0, 0, -1, -1));
}

bool StatusStrip::eventFilter(QObject* watched, QEvent* event) {
    if (watched == meter_ && event->type() == QEvent::Paint)
        paintMeter();
    if (watched != meter_ && event->type() == QEvent::MouseButtonPress)
        emit problemsClicked();
    return false;
}

} // namespace rootsig::ui
