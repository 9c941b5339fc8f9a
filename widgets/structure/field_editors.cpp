#include "widgets/structure/field_editors.h"

#include "core/base/format.h"
#include "core/ide/structure_rows.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/text/numbers.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>

namespace rootsig::ui {
namespace {

QString mixedText() {
    return QObject::tr("mixed");
}

/// Partly checked where only some of the values pass the test. A click then checks it.
template <typename Test>
void showHowMany(QCheckBox& box, const std::set<uint32_t>& values, Test test) {
    const auto count = std::ranges::count_if(values, test);
    const bool isMixed = count != 0 && count != std::ssize(values);
    box.setTristate(isMixed);
    box.setCheckState(isMixed ? Qt::PartiallyChecked : count != 0 ? Qt::Checked : Qt::Unchecked);
}

class IntegerEditor : public FieldEditor {
public:
    IntegerEditor(ElementKind kind, Field field) : spec_(specOf(field)) {
        // QSpinBox ends at 2^31.
        number_->setDecimals(0);
        // A value that is too large goes into the text, where its rule explains it, instead of losing digits here.
        number_->setMaximum(FieldSpec{}.maximum);
        number_->setKeyboardTracking(false);
        number_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (const std::optional<RegisterClass> type = specOf(kind).registerClass; type && field == Field::Register)
            number_->setPrefix(QChar(letterOf(*type)));
        QHBoxLayout* row = rowOf({}, 0);
        row->addWidget(number_, 1);
        setLayout(row);
        setFocusProxy(number_);
        connect(number_, &QDoubleSpinBox::valueChanged, this, [this](double value) {
            if (value >= 0 && (number_->specialValueText().isEmpty() || value > number_->minimum()))
                emit edited(static_cast<uint32_t>(value));
        });
        if (spec_.keywords.empty())
            return;
        const Keyword& keyword = spec_.keywords.front();
        special_ = new QCheckBox(qt(inWords(shortName(field, keyword))));
        special_->setToolTip(tooltip(keyword.name, keyword.help));
        row->addWidget(special_);
        connect(special_, &QCheckBox::clicked, this, [this, keyword](bool on) {
            if (!on)
                emit edited(static_cast<uint32_t>(number_->value()));
            else
                emit edited(keyword.value == spec_.defaultValue ? std::nullopt : std::optional(keyword.value));
        });
    }

    void showValue(uint32_t value, std::optional<uint64_t> resolved) override {
        const QSignalBlocker quiet(number_);
        const bool isSpecial = special_ && value == spec_.keywords.front().value;
        const bool isUnknown = resolved == unknownSlot;
        const double shown =
            isSpecial ? static_cast<double>(std::min<uint64_t>(isUnknown ? 0 : resolved.value_or(1), value - 1))
                      : value;
        // Each of these calls wipes what is being typed, so none is made without need.
        if (const double minimum = std::min(spec_.minimum, shown); number_->minimum() != minimum)
            number_->setMinimum(minimum);
        const QString word = isUnknown ? tr("unknown") : tr("no limit");
        if (const QString text = isSpecial && (isUnknown || !resolved) ? word : QString();
            number_->specialValueText() != text)
            number_->setSpecialValueText(text);
        if (number_->value() != shown)
            number_->setValue(shown);
        number_->setEnabled(!isSpecial);
        if (special_)
            showKeyword({value});
    }

    /// Shown as one below the least value, so that any number that is typed or stepped to is a change.
    void showMixed(const std::set<uint32_t>& values) override {
        const QSignalBlocker quiet(number_);
        if (number_->specialValueText() != mixedText()) {
            number_->setMinimum(spec_.minimum - 1);
            number_->setSpecialValueText(mixedText());
        }
        if (number_->value() != number_->minimum())
            number_->setValue(number_->minimum());
        number_->setEnabled(true);
        if (special_)
            showKeyword(values);
    }

private:
    void showKeyword(const std::set<uint32_t>& values) {
        showHowMany(*special_, values, [&](uint32_t value) { return value == spec_.keywords.front().value; });
    }

    const FieldSpec& spec_;
    QDoubleSpinBox* number_ = new QDoubleSpinBox;
    QCheckBox* special_ = nullptr;
};

class FloatEditor : public FieldEditor {
public:
    FloatEditor() {
        setLayout(rowOf({text_}, 0));
        setFocusProxy(text_);
        whenTyped(text_, this, [this] {
            const std::string typed = text_->text().trimmed().toStdString();
            if (const Result<uint32_t> bits = readFloat(typed, Compiler::Dxc))
                emit edited(*bits);
            else if (typed.empty())
                emit edited(std::nullopt);
            else
                emit rejected(formatted("{} {}", inQuotes(typed), bits.error()));
        });
    }

    void showValue(uint32_t value, std::optional<uint64_t> /*resolved*/) override {
        const QString shown = qt(describeValue(Field::MinLod, value));
        if (text_->text() != shown && !text_->isModified())
            text_->setText(shown);
        text_->setPlaceholderText({});
    }

    void showMixed(const std::set<uint32_t>& /*values*/) override {
        if (!text_->isModified())
            text_->clear();
        text_->setPlaceholderText(mixedText());
    }

private:
    QLineEdit* text_ = new QLineEdit;
};

class ChoiceEditor : public FieldEditor {
public:
    ChoiceEditor(Field field, Compiler compiler) {
        for (const Keyword* keyword : distinctKeywords(field, compiler)) {
            list_->addItem(qt(inWords(shortName(field, *keyword))) + (keyword->knownTo(compiler) ? "" : tr(" (raw)")),
                           keyword->value);
            list_->setItemData(list_->count() - 1, tooltip(keyword->name, keyword->help), Qt::ToolTipRole);
        }
        known_ = list_->count();
        list_->setPlaceholderText(mixedText());
        list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        list_->view()->setMinimumWidth(list_->sizeHint().width());
        setLayout(rowOf({list_}, 0));
        setFocusProxy(list_);
        connect(list_, &QComboBox::activated, this,
                [this](int index) { emit edited(list_->itemData(index).toUInt()); });
    }

    void showValue(uint32_t value, std::optional<uint64_t> /*resolved*/) override {
        list_->removeItem(known_);
        if (list_->findData(value) < 0)
            list_->addItem(qt(formatted("raw({:#x})", value)), value);
        list_->setCurrentIndex(list_->findData(value));
    }

    void showMixed(const std::set<uint32_t>& /*values*/) override {
        list_->removeItem(known_);
        list_->setCurrentIndex(-1);
    }

private:
    QComboBox* list_ = new QComboBox;
    int known_ = 0;
};

class FlagsEditor : public FieldEditor {
public:
    FlagsEditor(ElementKind kind, Field field) : forSamplers_(kind == ElementKind::SamplerRange) {
        QVBoxLayout* column = columnIn(this);
        for (const Keyword& keyword : specOf(field).keywords) {
            auto* box = new QCheckBox(qt(inWords(keyword.name)));
            box->setObjectName(qt(keyword.name));
            box->setToolTip(tooltip(keyword.name, keyword.help));
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            column->addWidget(box);
            boxes_.emplace_back(&keyword, box);
            connect(box, &QCheckBox::clicked, this, [this, &keyword](bool on) { emit flagToggled(keyword.value, on); });
        }
    }

    void showValue(uint32_t value, std::optional<uint64_t> /*resolved*/) override { showMixed({value}); }

    void showMixed(const std::set<uint32_t>& values) override {
        for (const auto& [keyword, box] : boxes_) {
            const uint32_t flag = keyword->value;
            const bool makesSense =
                keyword->spelledBy != SpelledBy::Neither && !(forSamplers_ && (flag & volatility::anyData) != 0);
            showHowMany(*box, values, [flag](uint32_t value) { return (value & flag) != 0; });
            box->setVisible(makesSense || box->isChecked());
        }
    }

private:
    bool forSamplers_;
    std::vector<std::pair<const Keyword*, QCheckBox*>> boxes_;
};

} // namespace

FieldEditor* FieldEditor::create(ElementKind kind, Field field, Dialect dialect) {
    switch (specOf(field).type) {
    case ValueType::Float: return new FloatEditor;
    case ValueType::Choice: return new ChoiceEditor(field, dialect.compiler);
    case ValueType::Flags: return new FlagsEditor(kind, field);
    case ValueType::Register:
    case ValueType::Integer: break;
    }
    return new IntegerEditor(kind, field);
}

} // namespace rootsig::ui
