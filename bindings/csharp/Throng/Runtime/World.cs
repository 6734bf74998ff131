using System;
using System.Runtime.InteropServices;
using static Throng.ThrongException;

namespace Throng
{
    /// <summary>A level and its characters. Each method is the call of throng.h with its name, and keeps its
    /// rules: one call at a time, from any thread. Only Dispose frees it.</summary>
    public sealed unsafe partial class World : IDisposable
    {
        IntPtr handle;

        public World() : this(WorldDef.Default()) { }

        /// <summary>It takes and gives everything in these axes and units.</summary>
        public World(AxisSpace space) : this(DefIn(space)) { }

        public World(WorldDef def)
        {
            ErrorReport error;
            IntPtr created;
            Check(Native.throng_create_world(&def, &created, &error), &error);
            handle = created;
        }

        public static string Version => Marshal.PtrToStringUTF8((IntPtr)Native.throng_version());

        /// <summary>For Native, and for WorldDef.ShareLevelWith.</summary>
        public IntPtr Handle
        {
            get
            {
                if (handle == IntPtr.Zero) throw new ObjectDisposedException(nameof(World));
                return handle;
            }
        }

        public void Dispose()
        {
            Native.throng_destroy_world(handle);
            handle = IntPtr.Zero;
        }

        public void Step(double seconds)
        {
            ErrorReport error;
            Check(Native.throng_step(Handle, seconds, &error), &error);
        }

        /// <summary>Time passes only for these.</summary>
        public void Step(double seconds, ReadOnlySpan<Character> characters)
        {
            ErrorReport error;
            fixed (Character* chosen = characters)
                Check(Native.throng_step_some(Handle, seconds, chosen, Count(characters), &error), &error);
        }

        public WorldInfo GetInfo()
        {
            ErrorReport error;
            var info = new WorldInfo { Size = (uint)sizeof(WorldInfo) };
            Check(Native.throng_get_info(Handle, &info, &error), &error);
            return info;
        }

        public ulong HashState()
        {
            ErrorReport error;
            ulong hash;
            Check(Native.throng_hash_state(Handle, &hash, &error), &error);
            return hash;
        }

        /// <summary>The world's own memory: do not use it after the next step, restore or Dispose.</summary>
        public ReadOnlySpan<StepEvent> GetEvents()
        {
            ErrorReport error;
            StepEvent* events;
            UIntPtr count;
            Check(Native.throng_get_events(Handle, &events, &count, &error), &error);
            return new ReadOnlySpan<StepEvent>(events, checked((int)count));
        }

        /// <summary>The world's own memory: do not use it after the next call of this, or Dispose.</summary>
        public ReadOnlySpan<Character> GetMoved()
        {
            ErrorReport error;
            Character* moved;
            UIntPtr count;
            Check(Native.throng_get_moved(Handle, &moved, &count, &error), &error);
            return new ReadOnlySpan<Character>(moved, checked((int)count));
        }

        internal static IntPtr HandleOf(World world)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            return world.Handle;
        }

        static WorldDef DefIn(AxisSpace space)
        {
            var def = WorldDef.Default();
            def.Space = space;
            return def;
        }

        static UIntPtr Count<T>(ReadOnlySpan<T> span) => (UIntPtr)span.Length;
    }
}
