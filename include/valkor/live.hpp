/* live.h for C++ types: reloading an object while the game runs, editing it with undo, and spawning
 * into it. Each call is that of live.h with the same name. */
#ifndef VALKOR_LIVE_HPP
#define VALKOR_LIVE_HPP

#include <valkor/bind.hpp>
#include <valkor/live.h>

namespace vlk
{

template <typename T> class Live
{
  public:
    Live() = default;
    /* Loads the object, and is not Valid() if that fails. The binder and the object must outlive
     * this, and the object must not move. */
    Live(Binder &binder, T &object, Document &doc, const vlk_live_options *options = nullptr,
         vlk_log *log = nullptr)
        : live_(vlk_live_load(binder.Handle(), Table<T>(), detail::AddressOf(object), doc.Handle(),
                              options, log))
    {
    }

    vlk_live *Handle() const { return live_.get(); }
    bool Valid() const { return live_ != nullptr; }

    [[nodiscard]] bool Reload(Document &doc, vlk_log *log = nullptr)
    {
        return vlk_live_reload(Handle(), doc.Handle(), log);
    }
    [[nodiscard]] bool Save(Document &doc, vlk_log *log = nullptr)
    {
        return vlk_live_save(Handle(), doc.Handle(), log);
    }
    bool Link(vlk_log *log = nullptr) { return vlk_live_link(Handle(), log); }
    template <typename Object> Object *Find(const char *id)
    {
        return static_cast<Object *>(vlk_live_find(Handle(), Table<Object>(), id));
    }

    bool Set(const char *path, const char *text, vlk_log *log = nullptr)
    {
        return vlk_live_set(Handle(), path, text, log);
    }
    bool Insert(const char *path, const char *text, vlk_log *log = nullptr)
    {
        return vlk_live_insert(Handle(), path, text, log);
    }
    bool Remove(const char *path, vlk_log *log = nullptr)
    {
        return vlk_live_remove(Handle(), path, log);
    }
    bool Move(const char *path, size_t index, vlk_log *log = nullptr)
    {
        return vlk_live_move(Handle(), path, index, log);
    }
    bool Rename(const char *path, const char *key, vlk_log *log = nullptr)
    {
        return vlk_live_rename(Handle(), path, key, log);
    }

    void BeginGroup() { vlk_live_begin_group(Handle()); }
    void EndGroup() { vlk_live_end_group(Handle()); }
    bool Undo(vlk_log *log = nullptr) { return vlk_live_undo(Handle(), log); }
    bool Redo(vlk_log *log = nullptr) { return vlk_live_redo(Handle(), log); }
    bool CanUndo() const { return vlk_live_can_undo(Handle()); }
    bool CanRedo() const { return vlk_live_can_redo(Handle()); }

    /* `Object` must be the class that the container at `path` holds. */
    template <typename Object>
    Object *Spawn(const char *path, const char *key, const char *prefab,
                  const char *overrides = nullptr, vlk_log *log = nullptr)
    {
        return static_cast<Object *>(vlk_live_spawn(Handle(), path, key, prefab, overrides, log));
    }
    bool IsOverridden(const char *path, const char **prefab = nullptr, vlk_log *log = nullptr)
    {
        return vlk_live_is_overridden(Handle(), path, prefab, log);
    }
    bool Revert(const char *path, vlk_log *log = nullptr)
    {
        return vlk_live_revert(Handle(), path, log);
    }
    bool Apply(const char *path, Document *prefab = nullptr, vlk_log *log = nullptr)
    {
        return vlk_live_apply(Handle(), path, prefab ? prefab->Handle() : nullptr, log);
    }

  private:
    struct Free {
        void operator()(vlk_live *live) const { vlk_live_free(live); }
    };

    std::unique_ptr<vlk_live, Free> live_;
};

} // namespace vlk

#endif
