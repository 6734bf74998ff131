using System;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        /// <summary>`indices` has three for each triangle. `materials` has one for each, or is empty. It is hollow,
        /// unless `solid` says that the triangles are the whole surface of something convex.</summary>
        public Shape AddMesh<T>(ReadOnlySpan<T> vertices, ReadOnlySpan<int> indices, Layout layout = default(Layout),
                                ReadOnlySpan<uint> materials = default(ReadOnlySpan<uint>), bool solid = false)
            where T : struct
        {
            if (indices.Length % 3 != 0) throw new ArgumentException("indices must come in threes", nameof(indices));
            if (!materials.IsEmpty) Spans.RequireLength(materials.Length, indices.Length / 3, nameof(materials));
            var corners = Elements.Of(vertices, vertices.Length, 3, layout, nameof(vertices));
            ErrorReport error;
            Shape shape;
            fixed (byte* data = corners.Bytes)
            fixed (int* triangles = indices)
            fixed (uint* labels = materials)
            {
                var def = MeshDef.Default();
                def.Vertices = corners.SourceAt(data);
                def.VertexCount = Count(vertices);
                def.Indices = (uint*)triangles;
                def.TriangleCount = (UIntPtr)(indices.Length / 3);
                def.Materials = labels;
                def.Solid = solid;
                Check(Native.throng_add_mesh(Handle, &def, &shape, &error), &error);
            }
            return shape;
        }

        /// <summary>`heights` goes row by row. `holes` and `materials` have one for each square, or are empty.</summary>
        public Shape AddHeightfield(ReadOnlySpan<float> heights, int columns, Double2 spacing,
                                    ReadOnlySpan<byte> holes = default(ReadOnlySpan<byte>),
                                    ReadOnlySpan<uint> materials = default(ReadOnlySpan<uint>))
        {
            if (columns <= 0 || heights.Length % columns != 0)
                throw new ArgumentException("heights must be whole rows of that many columns", nameof(columns));
            int rows = heights.Length / columns, squares = (rows - 1) * (columns - 1);
            if (!holes.IsEmpty) Spans.RequireLength(holes.Length, squares, nameof(holes));
            if (!materials.IsEmpty) Spans.RequireLength(materials.Length, squares, nameof(materials));
            var def = HeightfieldDef.Default(this);
            def.Columns = (uint)columns;
            def.Rows = (uint)rows;
            def.Spacing = spacing;
            ErrorReport error;
            Shape shape;
            fixed (float* grid = heights)
            fixed (byte* gaps = holes)
            fixed (uint* labels = materials)
            {
                def.Heights = new Source { Data = grid, Stride = (UIntPtr)sizeof(float), Type = NumberType.Float };
                def.Holes = gaps;
                def.Materials = labels;
                Check(Native.throng_add_heightfield(Handle, &def, &shape, &error), &error);
            }
            return shape;
        }

        public Shape AddBox(Double3 corner, Double3 opposite)
        {
            ErrorReport error;
            Shape shape;
            Check(Native.throng_add_box(Handle, &corner.X, &opposite.X, &shape, &error), &error);
            return shape;
        }

        public Shape AddSphere(Double3 centre, double radius)
        {
            ErrorReport error;
            Shape shape;
            Check(Native.throng_add_sphere(Handle, &centre.X, radius, &shape, &error), &error);
            return shape;
        }

        /// <summary>The ends are the centres of its caps.</summary>
        public Shape AddCapsule(Double3 from, Double3 to, double radius)
        {
            ErrorReport error;
            Shape shape;
            Check(Native.throng_add_capsule(Handle, &from.X, &to.X, radius, &shape, &error), &error);
            return shape;
        }

        /// <summary>The hull of the points.</summary>
        public Shape AddConvex<T>(ReadOnlySpan<T> points, Layout layout = default(Layout)) where T : struct
        {
            var cloud = Elements.Of(points, points.Length, 3, layout, nameof(points));
            ErrorReport error;
            Shape shape;
            fixed (byte* data = cloud.Bytes)
                Check(Native.throng_add_convex(Handle, cloud.SourceAt(data), Count(points), &shape, &error), &error);
            return shape;
        }

        /// <summary>Three corners for each triangle. The world's own memory: do not use it after the next call of this,
        /// or Dispose.</summary>
        public ReadOnlySpan<Double3> GetTriangles(Shape shape)
        {
            ErrorReport error;
            double* corners;
            UIntPtr count;
            Check(Native.throng_get_triangles(Handle, shape, &corners, &count, &error), &error);
            return new ReadOnlySpan<Double3>(corners, checked(3 * (int)count));
        }

        public void ReleaseShape(Shape shape)
        {
            ErrorReport error;
            Check(Native.throng_release_shape(Handle, shape, &error), &error);
        }

        /// <summary>A fixed body at the origin.</summary>
        public Body AddBody(Shape shape)
        {
            var def = BodyDef.Default();
            def.Shape = shape;
            return AddBody(def);
        }

        public Body AddBody(BodyDef def)
        {
            ErrorReport error;
            Body body;
            Check(Native.throng_add_body(Handle, &def, &body, &error), &error);
            return body;
        }

        public void RemoveBody(Body body)
        {
            ErrorReport error;
            Check(Native.throng_remove_body(Handle, body, &error), &error);
        }

        public void PlaceBody(Body body, BodyPose pose)
        {
            ErrorReport error;
            Check(Native.throng_place_body(Handle, body, &pose, &error), &error);
        }

        public void MoveBodies(ReadOnlySpan<Body> bodies, ReadOnlySpan<BodyPose> poses)
        {
            Spans.RequireLength(poses.Length, bodies.Length, nameof(poses));
            ErrorReport error;
            fixed (Body* moving = bodies)
            fixed (BodyPose* places = poses)
                Check(Native.throng_move_bodies(Handle, moving, places, Count(bodies), &error), &error);
        }

        /// <summary>Replaces both: to start or stop a belt, say.</summary>
        public void SetSurface(Body body, Double3 surfaceVelocity = default(Double3), double friction = 1)
        {
            ErrorReport error;
            Check(Native.throng_set_surface(Handle, body, &surfaceVelocity.X, friction, &error), &error);
        }

        public Volume AddVolume(VolumeDef def)
        {
            ErrorReport error;
            Volume volume;
            Check(Native.throng_add_volume(Handle, &def, &volume, &error), &error);
            return volume;
        }

        public void ChangeVolume(Volume volume, VolumeDef def)
        {
            ErrorReport error;
            Check(Native.throng_change_volume(Handle, volume, &def, &error), &error);
        }

        public void RemoveVolume(Volume volume)
        {
            ErrorReport error;
            Check(Native.throng_remove_volume(Handle, volume, &error), &error);
        }
    }
}
