#include "widgets/pictures/trace_panel.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"
#include "core/model/unknowns.h"
#include "core/picture/pictures.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"

namespace rootsig::ui {

TracePanel::TracePanel(Workspace& workspace) : PicturePanel(workspace, "trace") {
    stage_->setCurrentIndex(stage_->findData(uint32_t{visibility::pixel}));
    nameControl(register_, "trace register", tr("Register"));
    register_->setPlaceholderText(tr("t3 or t3, space1"));
    nameControl(variable_, "trace variable", tr("Shader variable"));
    variable_->setPlaceholderText(tr("Or choose a shader variable"));
    variable_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    follow_->setChecked(true);
    addRow(rowOf({plainLabel(tr("Stage")), stage_, plainLabel(tr("Register")), register_}));
    addRow(rowOf({variable_}));
    addControl(follow_);
    variable_->hide();
    setFocusProxy(register_);

    const auto askByHand = [this] {
        variable_->setCurrentIndex(-1);
        follow_->setChecked(false);
        invalidate();
    };
    connect(stage_, &QComboBox::activated, this, askByHand);
    connect(register_, &QLineEdit::textEdited, this, askByHand);
    connect(variable_, &QComboBox::activated, this, [this] {
        follow_->setChecked(false);
        invalidate();
    });
    connect(follow_, &QCheckBox::toggled, this, [this](bool follows) {
        if (!follows)
            return;
        variable_->setCurrentIndex(-1);
        invalidate();
    });
}

void TracePanel::listVariables() {
    QStringList labels;
    for (const Variable& variable : workspace().active()->variables())
        labels << qt(formatted("{} ({}; {})", variable.name.empty() ? "unnamed" : variable.name,
                               describeRegisters(variable.binding), describeWantedStage(variable.binding.visibility)));
    if (std::exchange(variableLabels_, labels) == labels)
        return;
    const QString chosen = variable_->currentText();
    variable_->clear();
    variable_->addItems(labels);
    variable_->setCurrentIndex(static_cast<int>(labels.indexOf(chosen)));
    variable_->setVisible(!labels.isEmpty());
}

void TracePanel::showRegister(const Binding& binding, uint32_t stage) {
    stage_->setCurrentIndex(stage_->findData(stage));
    if (const QString text = qt(describeRegisters(singleRegister(binding, binding.first))); text != register_->text())
        register_->setText(text);
}

void TracePanel::showSelectedRegister(const Signature& signature) {
    if (const std::optional<Binding>& variable = workspace().active()->selectedVariable())
        return showRegister(*variable, variable->visibility);
    const std::vector<Binding> bindings = bindingsOf(signature);
    const std::optional<ElementPath> selection = workspace().selection();
    // Selecting the table of the range being traced keeps that range.
    if (selection && *selection != followed_.root())
        followed_ = *selection;
    auto found = std::ranges::find(bindings, followed_, &Binding::path);
    if (found == bindings.end())
        found = std::ranges::find(bindings, followed_.element, [](const Binding& each) { return each.path.element; });
    if (found == bindings.end())
        found = bindings.begin();
    if (found == bindings.end()) {
        register_->clear();
        return;
    }
    uint32_t stage = found->visibility;
    if (const uint32_t shown = stage_->currentData().toUInt();
        stage == visibility::all && !isLocal(signature) && (signature.rootFlags() & rootFlag::denying(shown)) == 0)
        stage = shown;
    showRegister(*found, stage);
}

Result<Variable> TracePanel::wanted(const Signature& signature) {
    listVariables();
    if (variable_->currentIndex() >= 0) {
        const Variable& variable = workspace().active()->variables()[static_cast<size_t>(variable_->currentIndex())];
        showRegister(variable.binding, variable.binding.visibility);
        return variable;
    }
    if (const std::optional<ElementPath> path = workspace().selection();
        follow_->isChecked() && path && hasUnknownRegisters(signature.at(*path))) {
        register_->clear();
        return failure("the selection's registers are unknown; type a register to trace it");
    }
    if (follow_->isChecked())
        showSelectedRegister(signature);
    if (register_->text().trimmed().isEmpty())
        return failure("choose a stage and type a register, to see how the application reaches it");
    return parseWantedRegisters(register_->text().toStdString(), stage_->currentData().toUInt())
        .map([this](const Binding& binding) { return nameRegister(binding, workspace().active()->variables()); });
}

Result<picture::Scene> TracePanel::draw(const Signature& signature, const Remarks& remarks, double width) {
    return wanted(signature).map([&](const Variable& variable) {
        RegisterTrace trace = traceVariable(RegisterFinder(signature), variable, remarks);
        noteMisfit(trace, workspace().signature()->diagnostics);
        return picture::tracePicture(signature, trace, width);
    });
}

} // namespace rootsig::ui
