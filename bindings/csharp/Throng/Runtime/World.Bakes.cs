using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        /// <summary>`progress` hears how much is done, and of how much. It must not use this world. If it returns
        /// false, the bake throws with Status.Cancelled. If it throws, so does the bake.</summary>
        public void BakeNavigation(Profile profile, Func<long, long, bool> progress = null)
        {
            var watcher = new BakeWatcher(progress);
            IntPtr callback = progress == null ? IntPtr.Zero : BakeWatcher.Callback;
            GCHandle context = GCHandle.Alloc(watcher);
            try
            {
                ErrorReport error;
                Status status = Native.throng_bake_navigation(Handle, profile, callback, (void*)GCHandle.ToIntPtr(context), &error);
                watcher.Thrown?.Throw();
                Check(status, &error);
            }
            finally
            {
                context.Free();
            }
        }

        public byte[] SaveNavigation()
        {
            ErrorReport error;
            void* bytes;
            UIntPtr size;
            Check(Native.throng_save_navigation(Handle, &bytes, &size, &error), &error);
            return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
        }

        public void LoadNavigation(ReadOnlySpan<byte> bake)
        {
            ErrorReport error;
            fixed (byte* bytes = bake)
                Check(Native.throng_load_navigation(Handle, bytes, Count(bake), &error), &error);
        }

        /// <summary>The world's own memory: do not use either after the next call of this, or Dispose.</summary>
        public ReadOnlySpan<NavPolygon> GetNavMesh(Profile profile, out ReadOnlySpan<Double3> vertices)
        {
            ErrorReport error;
            NavPolygon* polygons;
            double* coordinates;
            UIntPtr polygonCount, vertexCount;
            Check(Native.throng_get_nav_mesh(Handle, profile, &polygons, &polygonCount, &coordinates, &vertexCount, &error), &error);
            vertices = new ReadOnlySpan<Double3>(coordinates, checked((int)vertexCount));
            return new ReadOnlySpan<NavPolygon>(polygons, checked((int)polygonCount));
        }

        /// <summary>Keeps the host's exceptions from unwinding through the library.</summary>
        sealed class BakeWatcher
        {
            // The pointer lasts only as long as its delegate. Ahead-of-time compilers need the method to be static.
            static readonly ProgressCallback Kept = Hear;
            public static readonly IntPtr Callback = Marshal.GetFunctionPointerForDelegate(Kept);

            readonly Func<long, long, bool> progress;

            public BakeWatcher(Func<long, long, bool> progress) { this.progress = progress; }

            public ExceptionDispatchInfo Thrown { get; private set; }

#if ENABLE_IL2CPP
            [AOT.MonoPInvokeCallback(typeof(ProgressCallback))]
#endif
            static byte Hear(void* context, ulong done, ulong total)
            {
                var watcher = (BakeWatcher)GCHandle.FromIntPtr((IntPtr)context).Target;
                try
                {
                    return (byte)(watcher.progress((long)done, (long)total) ? 1 : 0);
                }
                catch (Exception thrown)
                {
                    watcher.Thrown = ExceptionDispatchInfo.Capture(thrown);
                    return 0;
                }
            }
        }
    }
}
