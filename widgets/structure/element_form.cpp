#include "widgets/structure/element_form.h"

#include "core/base/format.h"
#include "core/formats/cpp/names.h"
#include "core/ide/assist.h"
#include "core/ide/structure_rows.h"
#include "core/model/describe.h"
#include "widgets/common/controls.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QStackedWidget>

namespace rootsig::ui {

std::vector<Field> FormShape::fields() const {
    std::vector<Field> shared;
    for (const Field field : specOf(*kinds.begin()).fields)
        if (std::ranges::all_of(kinds, [&](ElementKind kind) { return specOf(kind).has(field); }) &&
            !(isForSeveral && (field == Field::Register || field == Field::Offset)))
            shared.push_back(field);
    return shared;
}

Group editedAmong(const Signature& signature, const Group& selected) {
    Group paths = group::outermost(selected);
    const auto isFlags = [&](const ElementPath& path) { return signature.at(path).kind == ElementKind::RootFlags; };
    if (!std::ranges::all_of(paths, isFlags))
        std::erase_if(paths, isFlags);
    return paths;
}

ElementForm::ElementForm(Workspace& workspace, const FormShape& shape)
    : workspace_(workspace), shape_(shape), kind_(*shape.kinds.begin()), dialect_{shape.version, shape.compiler},
      grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(8, 2, 8, 8);
    grid_->setVerticalSpacing(4);
    grid_->setColumnStretch(1, 1);
    if (kind_ != ElementKind::RootFlags && !shape.isForSeveral)
        addName();
    if (std::ranges::all_of(shape.kinds, isRange) || std::ranges::all_of(shape.kinds, isRootDescriptor))
        addKind();
    for (const Field field : shape.fields())
        addField(field);
    grid_->setRowStretch(grid_->rowCount(), 1);
    for (QWidget* control : findChildren<QWidget*>()) {
        if (control->focusPolicy() == Qt::WheelFocus)
            control->setFocusPolicy(Qt::StrongFocus);
        control->installEventFilter(this);
    }
}

void ElementForm::edit(const std::function<Result<Gesture>(const Signature&, const Group&)>& make) {
    const Group selected = shown_.second;
    if (workspace_.active() != shown_.first || workspace_.selected() != selected)
        return;
    workspace_.performOnGroup([&](const FoundSignature& found) -> Result<GroupGesture> {
        const Signature& signature = found.model();
        const Group paths = workspace_.selected() == selected ? editedAmong(signature, selected) : Group();
        const auto suitsForm = [&](const ElementPath& path) { return shape_.kinds.contains(signature.at(path).kind); };
        if (paths.empty() || !std::ranges::all_of(paths, suitsForm))
            return failure("the element has changed meanwhile; select it and try again");
        return make(signature, paths).map([&](Gesture made) {
            return GroupGesture{{std::move(made.steps), workspace_.selection()}, selected};
        });
    });
}

/// Returns the new row.
int ElementForm::addLabel(const QString& text, QWidget* buddy, const QString& help) {
    const int row = grid_->rowCount();
    QLabel* label = plainLabel(text);
    label->setBuddy(buddy);
    label->setToolTip(help);
    buddy->setToolTip(help);
    buddy->setAccessibleName(text);
    grid_->addWidget(label, row, 0);
    return row;
}

void ElementForm::addName() {
    name_ = new QLineEdit;
    name_->setObjectName("name");

    grid_->addWidget(
        name_,
        addLabel(tr("Name"), name_,
                 tooltip({}, "Kept as a comment beside the element, and used in pictures and generated code.")),
        1);
    whenTyped(name_, this, [this] {
        edit([&](const Signature&, const Group& paths) {
            return Gesture{{step::SetRemark{paths.front(), name_->text().trimmed().toStdString()}}};
        });
    });
}

void ElementForm::addKind() {
    kinds_ = new QComboBox;
    kinds_->setObjectName("type");
    kinds_->setPlaceholderText(tr("mixed"));
    for (const ElementSpec& spec : isRange(kind_) ? rangeSpecs() : rootLevelSpecs())
        if (isRange(spec.kind) || isRootDescriptor(spec.kind))
            kinds_->addItem(iconOf(spec.kind), qt(spec.label), static_cast<int>(spec.kind));
    grid_->addWidget(kinds_, addLabel(tr("Type"), kinds_, tooltip({}, specOf(kind_).help)), 1);
    connect(kinds_, &QComboBox::activated, this, [this](int index) {
        const auto kind = static_cast<ElementKind>(kinds_->itemData(index).toInt());
        if (shape_.kinds != std::set{kind})
            edit([&](const Signature& signature, const Group& paths) {
                return group::changeKind(signature, paths, kind).map([](GroupGesture made) {
                    return std::move(made.gesture);
                });
            });
    });
}

void ElementForm::addField(Field field) {
    const FieldSpec& spec = specOf(field);
    const auto change = [this, field](const group::FieldValue& valueFor) {
        edit([&](const Signature& signature, const Group& paths) {
            return group::setField(signature, paths, field, valueFor);
        });
    };
    const auto set = [change](std::optional<uint32_t> value) { change([value](const Element&) { return value; }); };
    FieldEditor* editor = FieldEditor::create(kind_, field, dialect_);
    editor->setObjectName(qt(nameOf(field)));
    connect(editor, &FieldEditor::edited, this, set);
    connect(editor, &FieldEditor::flagToggled, this, [change, field](uint32_t flag, bool on) {
        change([&](const Element& element) { return group::withFlag(element, field, flag, on); });
    });
    connect(editor, &FieldEditor::rejected, this, [this](const std::string& reason) {
        edit([&](const Signature&, const Group&) -> Result<Gesture> { return failure(reason); });
    });

    auto* state = new QStackedWidget;
    QToolButton* reset = toolButton(tr("Reset"), this, [set] { set(std::nullopt); });
    reset->setObjectName("reset " + editor->objectName());
    reset->setToolTip(tr("Take this field out of the text, so that it has its default"));
    reset->setAutoRaise(true);
    QLabel* isDefault = hintLabel(tr("default"));
    isDefault->setWordWrap(false);
    isDefault->setAlignment(Qt::AlignCenter);
    state->addWidget(isDefault);
    state->addWidget(reset);
    state->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QLabel* unknown = hintLabel(tr("unknown"));
    unknown->setObjectName("unknown " + editor->objectName());
    unknown->setMinimumHeight(reset->sizeHint().height());
    rows_.push_back({field, editor, state, unknown});

    if (field == Field::RootFlags) {
        grid_->addWidget(editor, grid_->rowCount(), 0, 1, 3);
    } else if (const int row = addLabel(qt(spec.label), editor, tooltip(spec.keyword, helpFor(kind_, field, dialect_)));
               spec.type == ValueType::Flags) {
        const bool tooEarly = spec.since > dialect_.version;
        const uint32_t implied = field == volatilityFieldOf(kind_) && shape_.kinds.size() == 1
                                     ? impliedVolatility(kind_, dialect_.version)
                                     : 0;
        QString hint =
            implied == 0 ? QString() : tr("if none: %1").arg(qt(inWords(describeValue(field, implied))).toLower());
        grid_->addWidget(hintLabel(tooEarly ? tr("from version %1").arg(qt(nameOf(spec.since))) : hint), row, 1);
        grid_->addWidget(editor, row + 1, 0, 1, 3);
        editor->setContentsMargins(10, 0, 0, 0);
    } else {
        grid_->addWidget(editor, row, 1);
    }
    grid_->addWidget(state, grid_->rowCount() - (spec.type == ValueType::Flags && field != Field::RootFlags ? 2 : 1),
                     2);
    const int row = grid_->rowCount() - 1;
    grid_->addWidget(unknown, row, field == Field::RootFlags ? 0 : 1);
}

void ElementForm::showField(const FieldRow& row, const FoundSignature& found, const Group& paths) const {
    const Signature& signature = found.model();
    const FieldSpec& spec = specOf(row.field);
    std::set<uint32_t> values;
    std::optional<ElementPath> unknown;
    bool isWritten = false;
    for (const ElementPath& path : paths) {
        values.insert(signature.at(path).get(row.field));
        isWritten |= signature.at(path).isWritten(row.field);
        if (signature.at(path).isUnknown(row.field))
            unknown = path;
    }
    const ElementPath& first = paths.front();
    if (values.size() > 1)
        row.editor->showMixed(values);
    else if (row.field == Field::Offset && first.range)
        row.editor->showValue(*values.begin(), slotsOf(signature.at(first.root()))[*first.range].first);
    else
        row.editor->showValue(*values.begin(), std::nullopt);
    row.editor->setVisible(!unknown && spec.since <= dialect_.version);
    row.unknown->setVisible(unknown.has_value());
    if (unknown)
        row.unknown->setToolTip(tooltip({}, joined(whyUnknown(found, *unknown, row.field), " ")));
    row.state->setCurrentIndex(isWritten ? 1 : 0);
    // In C++ every field is set, and signature text's defaults mean nothing.
    row.state->setVisible(!spec.required && row.field != Field::RootFlags && !found.frontEnd->isInStoredForm());
}

void ElementForm::showSelected(const Document& document) {
    const Signature& signature = document.signature()->model();
    const std::pair now(&document, document.selected());
    const bool isAnother = std::exchange(shown_, now) != now;
    const Group paths = editedAmong(signature, now.second);
    const ElementPath& path = paths.front();
    if (name_ && (isAnother || !name_->isModified())) {
        const QString name = qt(remarkAt(document.remarks(), path));
        if (name_->text() != name)
            name_->setText(name);
        // What generated code calls it for want of a name.
        if (name.isEmpty())
            name_->setPlaceholderText(
                qt(nameElements(signature, document.remarks(), document.attachedVariables())[path].identifier));
    }
    if (kinds_)
        kinds_->setCurrentIndex(shape_.kinds.size() == 1 ? kinds_->findData(static_cast<int>(kind_)) : -1);
    for (const FieldRow& row : rows_)
        showField(row, *document.signature(), paths);
}

bool ElementForm::eventFilter(QObject* watched, QEvent* event) {
    auto* control = static_cast<QWidget*>(watched);
    // Scrolling the form must not change the values that pass under the mouse.
    if (event->type() == QEvent::Wheel && !control->hasFocus() &&
        (qobject_cast<QComboBox*>(control) || qobject_cast<QAbstractSpinBox*>(control))) {
        event->ignore();
        return true;
    }
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    // With nothing half typed, undo belongs to the document.
    const auto* key = static_cast<QKeyEvent*>(event);
    const QLineEdit* line = qobject_cast<QLineEdit*>(control);
    return (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) && !(line && line->isModified());
}

} // namespace rootsig::ui
