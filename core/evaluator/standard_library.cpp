#include "core/evaluator/standard_library.h"

#include "core/base/format.h"

namespace rootsig::cpp {
namespace {

constexpr std::string_view macros = R"(
#define _WIN32 1
#define _WIN64 1
#define _M_X64 100
#define _MSC_VER 1940
#define NULL 0
#define TRUE 1
#define FALSE 0
#define S_OK 0
#define UINT_MAX 0xffffffffu
#define UINT32_MAX 0xffffffffu
#define ULONG_MAX 0xffffffffu
#define INT_MAX 0x7fffffff
#define INT32_MAX 0x7fffffff
#define UINT16_MAX 0xffff
#define UINT8_MAX 0xff
#define FLT_MAX 3.402823466e+38f
#define SUCCEEDED(result) ((HRESULT)(result) >= 0)
#define FAILED(result) ((HRESULT)(result) < 0)
#define IID_PPV_ARGS(pointer) 0, pointer
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define ARRAYSIZE(array) _countof(array)
#define _ARRAYSIZE(array) _countof(array)
#define ZeroMemory(target, size) memset(target, 0, size)
#define RtlZeroMemory(target, size) memset(target, 0, size)
#define SecureZeroMemory(target, size) memset(target, 0, size)
#define CopyMemory(target, source, size) memcpy(target, source, size)
#define assert(condition) (void)0
#define CONST const
#define VOID void
#define DEFINE_ENUM_FLAG_OPERATORS(type)
#define DECLSPEC_ALIGN(bytes) alignas(bytes)
#define __forceinline inline
#define __inline inline
)";

constexpr std::string_view emptyMacros[]{"WINAPI",  "CALLBACK",  "APIENTRY",     "STDMETHODCALLTYPE",
                                         "__cdecl", "__stdcall", "__vectorcall", "XM_CALLCONV"};

/// A compiler's options define these, so no missing header can. Their branches need another SDK, and are not tried.
constexpr std::string_view platformMacros[]{
    "_GAMING_XBOX", "_GAMING_XBOX_SCARLETT", "_GAMING_XBOX_XBOXONE", "_XBOX_ONE", "_TITLE",
    "_DURANGO",     "_GAMING_DESKTOP"};

// A vector keeps its elements inside itself, so that copying its bytes copies them. The evaluator supplies
// `__construct`, a placement new; `__element`, the type of an array's elements; and the floats that have no literal.
constexpr std::string_view library = R"(
typedef signed char int8_t, INT8;
typedef unsigned char uint8_t, UINT8, BYTE, UCHAR;
typedef short int16_t, INT16, SHORT;
typedef unsigned short uint16_t, UINT16, WORD, USHORT, WCHAR;
typedef int int32_t, INT32, INT, LONG, BOOL, HRESULT;
typedef unsigned uint32_t, UINT32, UINT, ULONG, DWORD;
typedef long long int64_t, INT64, LONGLONG, ptrdiff_t, intptr_t;
typedef unsigned long long uint64_t, UINT64, ULONGLONG, size_t, SIZE_T, uintptr_t, UINT_PTR;
typedef float FLOAT;
typedef char CHAR;

namespace std {
using ::int8_t; using ::uint8_t; using ::int16_t; using ::uint16_t; using ::int32_t; using ::uint32_t;
using ::int64_t; using ::uint64_t; using ::size_t; using ::ptrdiff_t;

template <class T> T& move(T& value) { return value; }
template <class T, class U> U& forward(U& value) { return value; }
template <class T> T* addressof(T& value) { return &value; }
template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> T clamp(T value, T low, T high) { return min(max(value, low), high); }
template <class T> void swap(T& a, T& b) { T held = a; a = b; b = held; }
template <class T> long long to_underlying(T value) { return (long long)value; }
template <class T, size_t N> size_t size(const T (&items)[N]) { return N; }
template <class T, size_t N> T* data(T (&items)[N]) { return items; }
template <class T, size_t N> T* begin(T (&items)[N]) { return items; }
template <class T, size_t N> T* end(T (&items)[N]) { return items + N; }
template <class C> auto size(const C& items) { return items.size(); }
template <class C> ptrdiff_t ssize(const C& items) { return size(items); }
template <class T> ptrdiff_t distance(T* first, T* last) { return last - first; }
template <class T> using underlying_type_t = T;
template <class C> auto data(C& items) { return items.data(); }
template <class C> auto begin(C& items) { return items.begin(); }
template <class C> auto end(C& items) { return items.end(); }
template <class T, class U> U* copy(T* first, T* last, U* to) { for (; first != last; ++first) *to++ = *first; return to; }
template <class T, class U> U* copy_n(T* first, size_t count, U* to) { return copy(first, first + count, to); }
template <class T, class U> void fill(T* first, T* last, const U& value) { for (; first != last; ++first) *first = value; }
template <class T> constexpr size_t extent_v = sizeof(T) / sizeof((*(T*)0)[0]);
template <class T> struct extent { static constexpr size_t value = extent_v<T>; };
template <class A, class B> struct pair { A first; B second; };

template <class T> struct numeric_limits {
    static T max() { return T(0.5) != 0 ? (sizeof(T) == 4 ? T(3.402823466e+38f) : __unknown) : T(-1) > 0 ? T(-1) : T(~0ull >> (65 - sizeof(T) * 8)); }
    static T lowest() { return T(0.5) != 0 ? -max() : T(-1) > 0 ? T(0) : -max() - 1; }
    static T infinity() { return __infinity; }
    static T quiet_NaN() { return __not_a_number; }
};

template <class T> struct initializer_list {
    const T* first;
    size_t count;
    size_t size() const { return count; }
    const T* begin() const { return first; }
    const T* end() const { return first + count; }
};

template <class T, size_t N> struct array {
    T items[N];
    size_t size() const { return N; }
    bool empty() const { return N == 0; }
    T* data() const { return (T*)items; }
    T* begin() const { return data(); }
    T* end() const { return data() + N; }
    T& operator[](size_t index) const { return data()[index]; }
    T& at(size_t index) const { return data()[index]; }
    T& front() const { return data()[0]; }
    T& back() const { return data()[N - 1]; }
    void fill(const T& value) { for (T& item : items) item = value; }
};

template <class T> struct vector {
    size_t count;
    T items[];
    vector() { count = 0; }
    vector(size_t size) { count = 0; resize(size); }
    vector(size_t size, const T& value) { count = 0; resize(size, value); }
    vector(const T* first, const T* last) { count = 0; insert(end(), first, last); }
    vector(initializer_list<T> list) { count = 0; insert(end(), list.begin(), list.end()); }
    size_t size() const { return count; }
    bool empty() const { return count == 0; }
    T* data() const { return (T*)items; }
    T* begin() const { return data(); }
    T* end() const { return data() + count; }
    T& operator[](size_t index) const { return data()[index]; }
    T& at(size_t index) const { return data()[index]; }
    T& front() const { return data()[0]; }
    T& back() const { return data()[count - 1]; }
    void reserve(size_t size) const {}
    void shrink_to_fit() const {}
    void clear() { count = 0; }
    void pop_back() { --count; }
    void push_back(const T& value) { __construct(items[count++], value); }
    template <class... A> T& emplace_back(A&... arguments) { return __construct(items[count++], arguments...); }
    void resize(size_t size) { for (size_t at = count; at < size; ++at) __construct(items[at]); count = size; }
    void resize(size_t size, const T& value) { for (size_t at = count; at < size; ++at) __construct(items[at], value); count = size; }
    void assign(size_t size, const T& value) { clear(); resize(size, value); }
    void assign(const T* first, const T* last) { clear(); insert(end(), first, last); }
    void insert(const T* where, const T& value) { T held = value; insert(where, &held, &held + 1); }
    void insert(const T* where, initializer_list<T> list) { insert(where, list.begin(), list.end()); }
    void insert(const T* where, const T* first, const T* last) {
        size_t at = where - data();
        size_t added = last - first;
        for (size_t moved = count; moved > at; --moved) items[moved - 1 + added] = items[moved - 1];
        for (size_t index = 0; index < added; ++index) __construct(items[at + index], first[index]);
        count += added;
    }
};

template <class T> struct span {
    T* first;
    size_t count;
    span() { first = nullptr; count = 0; }
    span(T* items, size_t size) { first = items; count = size; }
    template <class C> span(const C& items) { first = (T*)std::data(items); count = std::size(items); }
    size_t size() const { return count; }
    bool empty() const { return count == 0; }
    T* data() const { return first; }
    T* begin() const { return first; }
    T* end() const { return first + count; }
    T& operator[](size_t index) const { return first[index]; }
};

template <class T> struct unique_ptr {
    __element<T>* pointer;
    unique_ptr() { pointer = nullptr; }
    unique_ptr(void* owned) { pointer = owned; }
    void reset(void* owned = nullptr) { pointer = owned; }
    auto get() const { return pointer; }
    auto operator->() const { return pointer; }
    auto& operator*() const { return *pointer; }
    auto& operator[](size_t index) const { return pointer[index]; }
    operator bool() const { return pointer; }
};
template <class T> struct shared_ptr : unique_ptr<T> {
    __control_block control;
    shared_ptr(void* owned = nullptr) { pointer = owned; }
};
template <class T, size_t N> bool __is_array(const T (&items)[N]) { return true; }
template <class T> bool __is_array(const T& item) { return false; }
template <class T, class... A> unique_ptr<T> make_unique(A&... arguments) {
    if (__is_array(*(T*)0)) return new __element<T>[size_t(arguments...)]();
    return new T(arguments...);
}
template <class T, class... A> shared_ptr<T> make_shared(A&... arguments) { return new T(arguments...); }
}
using std::min;
using std::max;
)";

} // namespace

std::string systemMacros(bool isC) {
    std::string text(macros);
    for (const std::string_view name : emptyMacros)
        text += formatted("#define {}\n", name);
    for (const std::string_view name : platformMacros)
        text += formatted("#undef {}\n", name);
    return isC ? text : text + "#define __cplusplus 202002L\n#define _MSVC_LANG 202002L\n";
}

std::string_view standardLibrary() {
    return library;
}

} // namespace rootsig::cpp
